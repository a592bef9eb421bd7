package run_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"wordburst/internal/runtest"
	"wordburst/pipeline/run"
	"wordburst/source/files"
)

// both gives the same folder to analyze and to a lane whose threads never close early.
func both(t *testing.T, folder string, s settings) (batch, live *run.Result) {
	s.MinCount = 1
	batch = runtest.Do(t, run.Request{Inputs: []string{folder}, Settings: s})
	s.State, s.Once, s.ThreadIdle.Duration = t.TempDir(), true, 100_000*time.Hour
	return batch, runtest.Do(t, run.Request{Command: "watch", Inputs: []string{folder}, Settings: s})
}

func TestWatchAndAnalyzeChooseTheSameFiles(t *testing.T) {
	chat := strings.Repeat(`{"text":"hello"}`+"\n", 300)
	forum := `{"id":"a","text":"tea"}` + "\n" + strings.Repeat(`{"parent":"a","time":"2001-01-01","id":"b#","text":"jam"}`+"\n", 3)
	for i := range 3 {
		forum = strings.Replace(forum, "#", fmt.Sprint(i), 1)
	}
	batch, live := both(t, folderOf(t, "chat.jsonl", chat, "forum.jsonl", forum, "speakers.json", `{"ann": {"meta": {}}}`+"\n",
		"README", "Two exports.\n", "notes.txt", "Some notes.\n", ".hidden", "x\n", "old.jsonl", chat, "beta.csv", "word,r2\ntea,1\n",
		"job/"+files.StateMark, "", "job/posts.jsonl", chat), settings{Exclude: []string{"old.*"}})
	if batch.Account.PostsUsed != 304 || live.Account.PostsUsed != 304 {
		t.Errorf("analyze used %d posts and watch %d, want 304", batch.Account.PostsUsed, live.Account.PostsUsed)
	}
	if len(batch.Skipped) != 7 || !slices.Equal(batch.Skipped, live.Skipped) {
		t.Errorf("analyze skipped %v\nand watch %v", batch.Skipped, live.Skipped)
	}
}

// drawFile returns some posts in order of time. Each pair of them has a word of its own, which
// has a gap under intra-thread just if the two share a thread.
func drawFile(t *rapid.T, name string) string {
	var lines []string
	n, threaded := rapid.IntRange(1, 8).Draw(t, "posts"), rapid.Bool().Draw(t, "threaded")
	for i := range n {
		post := map[string]any{"id": fmt.Sprint(name, i), "time": 1e9 + 1000*i}
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"tea", "jam", "\uFFFD"}), 0, 30).Draw(t, "words")
		for j := range n {
			words = append(words, fmt.Sprintf("%s%c%c", name, 'a'+min(i, j), 'a'+max(i, j)))
		}
		post["text"] = strings.Join(words, " ")
		if threaded {
			key := rapid.SampledFrom([]string{"none", "parent", "thread"}).Draw(t, "link")
			post[key] = fmt.Sprint(name, rapid.IntRange(-2, i-1).Draw(t, "to")) // below 0, it is absent
		}
		line, _ := json.Marshal(post)
		lines = append(lines, string(line))
		lines = append(lines, rapid.SampledFrom([][]string{nil, nil, {lines[0]}, {`{"id":"textless"}`}}).Draw(t, "extra")...)
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestALaneThatClosesNoThreadEarlyAgreesWithAnalyze(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		anchor := `{"id":"z","parent":"y","time":1,"text":"so that some words are left"}` + "\n" + `{"id":"x","parent":"z","time":2,"text":"so"}` + "\n"
		folder := folderOf(t, "a.jsonl", drawFile(r, "a"), "b.jsonl", drawFile(r, "b"), "z.jsonl", anchor)
		batch, live := both(t, folder, settings{Collation: "intra-thread", Repeats: "keep", Lossy: true, MinPosts: rapid.IntRange(0, 3).Draw(r, "min-posts")})
		if !reflect.DeepEqual(batch.Account, live.Account) {
			r.Fatalf("analyze: %+v\nwatch: %+v", batch.Account.PostAccount, live.Account.PostAccount)
		}
		for i, row := range batch.Summary.Words {
			if other := live.Summary.Words[i]; row.Text != other.Text || !slices.Equal(row.Gaps, other.Gaps) {
				r.Fatalf("analyze: %+v\nwatch: %+v", row, other)
			}
		}
		if got, want := fmt.Sprint(live.Table), fmt.Sprint(batch.Table); got != want {
			r.Fatalf("analyze: %s\nwatch: %s", want, got)
		}
	})
}
