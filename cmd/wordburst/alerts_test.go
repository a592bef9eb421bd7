//go:build unix

package main

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

// latestAlerts returns what "bursts" and "watch" must agree on, by key.
func latestAlerts(lines string) map[string]string {
	latest := map[string]string{}
	for line := range strings.Lines(lines) {
		latest[gjson.Get(line, "key").String()] = gjson.Get(line, "[word,state,start,end,posts,authors,threads]").Raw
	}
	return latest
}

func alertsInTopic(t *testing.T, address broker.Address) (lines string) {
	t.Helper()
	_, err := connect(t, address).LatestChecked(t.Context(), func(r broker.Record) error {
		if key := gjson.GetBytes(r.Value, "key").String(); key != string(r.Key) {
			t.Errorf("the alert %s has the key %s", key, r.Key)
		}
		lines += string(r.Value) + "\n"
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestAlertsSurviveCrashes(t *testing.T) {
	corpustest.Long(t)
	posts := burstyForum(8400, burstTopics...)
	want := latestAlerts(wordburst(t, "bursts", postsFile(t, posts...), "--format", "jsonl"))
	for _, kind := range []string{"file", "topic"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			b, state, random := brokertest.StartFake(t), t.TempDir(), rand.New(rand.NewPCG(8, 8))
			input, topic, to := b.CreateTopic(1, nil), b.NewAddress(), filepath.Join(t.TempDir(), "alerts.jsonl")
			read := func() string { return runtest.ReadFile(t, to) }
			if kind == "topic" {
				to, read = topic.String(), func() string { return alertsInTopic(t, topic) }
			}
			b.Produce(input, 0, brokertest.Values(posts[:3900]...)...)
			for sent := 3900; sent < len(posts); sent += 225 {
				w := startWatch(t, input.String(), "--state", state, "--checkpoint-every", "1ms", "--alerts", to)
				b.Produce(input, 0, brokertest.Values(posts[sent:][:225]...)...)
				w.awaitPosts(sent + 225)
				time.Sleep(time.Duration(random.IntN(60)) * time.Millisecond)
				w.kill()
			}
			catchUp(t, input.String(), state, "--alerts", to)
			lines := read()
			if got := latestAlerts(lines); !maps.Equal(got, want) || len(want) != len(burstTopics) {
				t.Errorf("got %v, want %v", got, want)
			}
			if sorted := slices.Sorted(strings.Lines(lines)); len(slices.Compact(sorted)) != strings.Count(lines, "\n") && kind == "file" {
				t.Errorf("a line is repeated:\n%s", lines)
			}
			catchUp(t, input.String(), state, "--alerts", to)
			if read() != lines {
				t.Error("a run with nothing new sent alerts")
			}
		})
	}
}

func TestTheThresholdMayChangeBetweenRuns(t *testing.T) {
	t.Parallel()
	posts, state := burstyForum(5200, burstTopics...), t.TempDir()
	b := brokertest.StartFake(t)
	input := b.CreateTopic(1, nil)
	b.Produce(input, 0, brokertest.Values(posts[:4900]...)...)
	catchUp(t, input.String(), state, "--false-alerts", "1e-90")
	b.Produce(input, 0, brokertest.Values(posts[4900:]...)...)
	w := startWatch(t, input.String(), "--state", state)
	w.awaitPosts(len(posts))
	if got := w.json("/api/bursts").Get("[open.#.word,closed,words]").Raw; got != `[["blackout"],[],312000]` {
		t.Errorf("/api/bursts gives %s", got)
	}
	w.terminate()
	if got := startWatch(t, input.String(), "--state", state, "--no-bursts").json("/api/bursts").Raw; got != "null" {
		t.Errorf("with --no-bursts it gives %s", got)
	}
}
