package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"wordburst/internal/broker/brokertest"
	"wordburst/internal/mockforum"
	"wordburst/internal/runtest"
)

// burstTopics burst in turn, for 300 posts in each 1,000 from the 4,000th on.
var burstTopics = []string{"eclipse", "blackout", "eclipses", "blizzard"}

// burstyForum has a post every minute.
func burstyForum(n int, topics ...string) (posts []string) {
	topic := func(n int) string {
		if i := n/1000 - 4; i >= 0 && i < len(topics) && n%1000 < 300 {
			return topics[i]
		}
		return ""
	}
	for post := range mockforum.Posts(topic, func(n int) time.Time { return time.Date(2024, 3, 1, 0, n, 0, 0, time.UTC) }) {
		line, _ := json.Marshal(post)
		posts = append(posts, string(line))
		if len(posts) == n {
			break
		}
	}
	return posts
}

func TestBurstsListsWhatWasPlanted(t *testing.T) {
	t.Parallel()
	posts := burstyForum(8000, burstTopics...)
	archive := postsFile(t, posts...)
	rows := runtest.ParseTable(wordburst(t, "bursts", archive))
	slices.SortFunc(rows, func(a, b map[string]string) int { return strings.Compare(a["start"], b["start"]) })
	if len(rows) != len(burstTopics) {
		t.Fatalf("the alerts are %v", rows)
	}
	for i, row := range rows {
		minute := func(n int) string {
			return time.Date(2024, 3, 1, 0, 4000+1000*i+n, 0, 0, time.UTC).Format(time.RFC3339)
		}
		example := slices.IndexFunc(posts, func(p string) bool { return strings.Contains(p, fmt.Sprintf("%q", strings.Fields(row["examples"])[0])) })
		if row["word"] != burstTopics[i] || row["start"] < minute(0) || row["start"] > minute(50) || row["end"] < minute(250) || row["end"] >= minute(300) ||
			!strings.Contains(posts[example], row["word"]) {
			t.Errorf("alert %d is %v", i, row)
		}
	}
	if page := wordburst(t, "bursts", archive, "--format", "table"); !strings.Contains(page, "× usual") || !strings.Contains(page, "blizzard") {
		t.Errorf("the terminal gets\n%s", page)
	}
	if late := runtest.ParseTable(wordburst(t, "bursts", archive, "--warm-up", "400000")); len(late) != 1 {
		t.Errorf("after a long warm-up the alerts are %v", late)
	}
}

func TestBurstsGoToATopicUnderTheirKeys(t *testing.T) {
	t.Parallel()
	topic := brokertest.Start(t).NewAddress()
	rows := runtest.ParseTable(wordburst(t, "bursts", postsFile(t, burstyForum(4300, "eclipse")...), "-o", "-", "-o", topic.String()))
	if latest, err := connect(t, topic).Latest(t.Context()); err != nil || !strings.Contains(string(latest[rows[0]["key"]].Value), `"word":"eclipse"`) {
		t.Errorf("the topic holds %v: %v", latest, err)
	}
}

func TestBurstsExplainsWhatItCannotDo(t *testing.T) {
	t.Parallel()
	archive := postsFile(t, burstyForum(50)...)
	for _, c := range []struct {
		args, says string
		status     int
	}{
		{"bursts " + archive, "ends within the warm-up", 0},
		{"bursts main.go", "needs an archive of posts", exitUsage},
		{"bursts --false-alerts 0 " + archive, "must be above 0", exitUsage},
		{"bursts --false-alerts NaN " + archive, "must be above 0", exitUsage},
		{"bursts --collation random-posts " + archive, "order of arrival", exitUsage},
		{"bursts -o a.wbs " + archive, "holds no alerts", exitUsage},
		{"watch --once --no-bursts --alerts a.jsonl --state " + t.TempDir() + " " + archive, "give one of them", exitUsage},
		{"watch --once --alerts " + archive + " --state " + t.TempDir() + " " + archive, "of its own", exitUsage},
		{"watch --once --alerts " + postsFile(t, "{}") + " --state " + t.TempDir() + " " + archive, "other than alerts", exitFailed},
	} {
		expectExit(t, c.status, strings.Fields(c.args), c.says)
	}
}
