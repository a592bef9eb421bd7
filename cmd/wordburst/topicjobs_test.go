package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/runtest"
)

// A topicJob reads a topic of one partition.
type topicJob struct {
	t *testing.T
	*brokertest.Broker
	address      broker.Address
	file, mirror string
}

func newTopicJob(t *testing.T, otherInputs ...string) *topicJob {
	j, folder := &topicJob{t: t, Broker: brokertest.StartFake(t)}, t.TempDir()
	j.address = j.CreateTopic(1, nil)
	j.mirror = filepath.Join(folder, "job.state", "topics", j.address.Topic)
	inputs := strings.Join(append(otherInputs, j.address.String()), "', '")
	j.file = runtest.WriteFile(t, filepath.Join(folder, "job.yaml"), "inputs: ['"+inputs+"']\nmin-count: 1\n")
	return j
}

func (j *topicJob) add(values ...string) { j.Produce(j.address, 0, brokertest.Values(values...)...) }

func (j *topicJob) deleteBefore(offset int64) {
	if err := j.Fake.DeleteRecords(j.address.Topic, 0, offset); err != nil {
		j.t.Fatal(err)
	}
}

func (j *topicJob) expect(status int, flag string, mentions ...string) {
	j.t.Helper()
	expectExit(j.t, status, append([]string{"run", j.file}, strings.Fields(flag)...), mentions...)
}

func TestAJobKeepsWhatRetentionDeletes(t *testing.T) {
	posts, file := append(tangledPosts(), "plain words", "plain words"), postsFile(t, `{"parent":"p1","time":2e9,"text":"from a file"}`)
	j := newTopicJob(t, file)
	j.add(posts[:300]...)
	j.expect(0, "--numbers", "Fetched 300 new records")
	j.add(posts[300:]...)
	want := map[string]string{}
	for _, flag := range []string{"--min-posts=2", "--keep-case", "--quotes=keep", "--input-format=jsonl"} {
		want[flag] = wordburst(t, "analyze", file, j.address.String(), "--min-count=1", "--numbers", flag)
	}
	j.deleteBefore(300)
	j.expect(0, "--numbers", "Fetched 122 new records", "423 posts read")
	j.deleteBefore(422)
	for flag, table := range want {
		if got := wordburst(t, "run", j.file, "--numbers", flag); got != table {
			t.Errorf("with %s the job gives\n%.300s\nbut the whole topic gave\n%.300s", flag, got, table)
		}
	}
}

func TestAJobStopsAtLostRecordsAndAtDamage(t *testing.T) {
	j := newTopicJob(t)
	j.add(strings.Repeat("x", 200-len(j.address.Topic)) + strings.Repeat(" ", 26) + "mustard" + strings.Repeat(" pot", 99)) // where a tar has its "ustar"
	j.expect(0, "", "mustard\t1\t")
	j.add("lost", "kept")
	j.deleteBefore(2)
	j.expect(exitFailed, "", "offsets 1 to 1 of partition 0", "--kafka-skip-lost")
	j.expect(0, "--kafka-skip-lost", "lost to retention", "mustard\t1\t", "kept\t1\t")

	results := j.CreateTopic(1, nil)
	j.expect(0, "-o "+results.String(), "Fetched 0 new records")
	if marker := runKcat(t, results, "", "-C", "-e", "-o", "-1"); !strings.Contains(marker, j.address.String()+`":[3]`) {
		t.Errorf("the marker lacks the offsets: %s", marker)
	}
	if err := os.Truncate(filepath.Join(j.mirror, "texts.log"), 10); err != nil {
		t.Fatal(err)
	}
	j.expect(exitFailed, "", "texts.log is damaged", "from a backup")
}

func TestAJobForgetsATopicsPostsWhenAsked(t *testing.T) {
	j := newTopicJob(t)
	j.add(`{"id":"1","time":"2001-01-01T00:00:00Z","text":"ancient"}`, `{"id":"2","time":"2021-01-01T00:00:00Z","text":"recent"}`)
	j.expect(0, "--min-posts=1", "ancient\t1\t")
	j.deleteBefore(1)
	j.expect(0, "--min-posts=1", "ancient\t1\t")
	j.expect(0, "--min-posts=1 --since=2020", "2 posts read; 1 used", "recent\t1\t")
	j.expect(0, "--min-posts=1", "ancient\t1\t")

	if err := os.RemoveAll(j.mirror); err != nil {
		t.Fatal(err)
	}
	j.expect(0, "--min-posts=1", "1 post read", "recent\t1\t")
	packs, _ := filepath.Glob(filepath.Join(j.mirror, "..", "..", "cache", "*.pack"))
	if len(packs) != 1 || strings.Contains(runtest.ReadFile(t, packs[0]), "ancient") {
		t.Errorf("the cache still holds the deleted post: %v", packs)
	}
}
