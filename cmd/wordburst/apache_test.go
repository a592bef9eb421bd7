//go:build unix

package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/runtest"
)

func kafkaTool(b *brokertest.Broker, class, input string, args ...string) string {
	return b.Script(input, append([]string{"java", "org.apache.kafka.tools." + class, "--bootstrap-server", strings.Join(b.Hosts(), ",")}, args...)...)
}

func TestApacheToolsAgreeOnRecordsPartitionsAndLag(t *testing.T) {
	t.Parallel()
	b, archive := brokertest.StartApache(t), smallForum(t, 400)
	c := newCluster(t, b, archive, 4)
	if wordburst(t, "analyze", c.whole.String()) != wordburst(t, "analyze", archive) {
		t.Error("the topic gives another table than the file")
	}
	if replicas := b.Partitions(c.whole)[0].Replicas; len(replicas) != len(b.Hosts()) {
		t.Errorf("the replicas are %v", replicas)
	}
	var placed []string
	var keyed strings.Builder
	for partition, records := range c.records {
		for _, r := range records {
			placed = append(placed, fmt.Sprintf("Partition:%d\t%s\t%s\n", partition, r.Key, r.Value))
			fmt.Fprintf(&keyed, "%s\t%s\n", r.Key, r.Value)
		}
	}
	g := c.newApacheTeam()
	produce := func() {
		kafkaTool(b, "ConsoleProducer", keyed.String(), "--topic", g.topic.Topic, "--property", "parse.key=true", "--compression-codec", "snappy")
	}
	produce()
	for _, topic := range []broker.Address{c.whole, g.topic} { // as we placed them, and as Java does
		printed := kafkaTool(b, "consumer.ConsoleConsumer", "", "--topic", topic.Topic, "--from-beginning", "--max-messages", "400", "--timeout-ms", "60000",
			"--property", "print.key=true", "--property", "print.partition=true")
		got := regexp.MustCompile("Partition:.*\n").FindAllString(printed, -1)
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(placed))) {
			t.Errorf("Kafka's consumer reads other records or partitions:\n%.500s", printed)
		}
	}
	if wordburst(t, "analyze", g.topic.String()) != wordburst(t, "analyze", archive) {
		t.Error("what Kafka's producer sent gives another table than the file")
	}

	g.catchUp()
	produce()
	stats := filepath.Join(t.TempDir(), "stats.json")
	time.Sleep(6 * time.Second) // until the last reports have lapsed
	wordburst(t, "analyze", g.ledger.String(), "--stats", stats)
	described := kafkaTool(b, "consumer.group.ConsumerGroupCommand", "", "--describe", "--group", g.name)
	for partition, records := range c.records {
		n := len(records)
		theirs := regexp.MustCompile(fmt.Sprintf(`(?m) %d +%d +%d +%d `, partition, n, 2*n, n)).MatchString(described)
		if ours := gjson.Get(runtest.ReadFile(t, stats), fmt.Sprintf("lanes.%d.lag", partition)); !theirs || ours.Int() != int64(n) {
			t.Errorf("partition %d lags by %d, but we say %v, and Kafka:\n%s", partition, n, ours, described)
		}
	}
}

func TestApacheCleanerLeavesTheCheckpointsAndTheTable(t *testing.T) {
	t.Parallel()
	b := brokertest.StartApache(t)
	c := newCluster(t, b, smallForum(t, 2000), 2)
	words := b.NewAddress()
	g := c.newApacheTeam("--min-posts", "1", "--every", "200ms", "-o", words.String())
	w := g.join()
	w.awaitLog("writing the outputs")
	g.sendUpTo(0.1)
	g.awaitCommits(w)
	for _, topic := range []broker.Address{g.ledger, words} {
		_, err := connect(t, topic).Partitions(t.Context())
		c.must(err)
		for name, value := range map[string]string{"segment.ms": "200", "min.cleanable.dirty.ratio": "0", "delete.retention.ms": "1000"} {
			b.Configure(topic, name, value)
		}
	}
	for tenths := 2; tenths <= 10; tenths++ {
		g.sendUpTo(float64(tenths) / 10)
		g.awaitCommits(w)
		w.terminate()
		w = g.join()
	}
	w.await("the cleaner has removed half of each", func() bool { return c.shareKept(g.ledger) < 0.5 && c.shareKept(words) < 0.5 })
	w.terminate()
	g.checkOnlyTheNewestRemain()
	rows := filepath.Join(t.TempDir(), "rows.jsonl")
	want := c.newTeam(c.whole.Topic, c.whole, "--min-posts", "1", "-o", rows).catchUp()
	if g.catchUp() != want {
		t.Error("the cleaned checkpoints give another table")
	}
	latest, err := connect(t, words).Latest(t.Context())
	c.must(err)
	delete(latest, "end of table")
	var got []string
	for record := range maps.Values(latest) {
		got = append(got, string(record.Value)+"\n")
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.Lines(runtest.ReadFile(t, rows)))) || len(got) == 0 {
		t.Errorf("the cleaned topic holds another table, of %d rows", len(got))
	}
}

// shareKept is how many of a topic's offsets still have a record.
func (c *cluster) shareKept(address broker.Address) float64 {
	time.Sleep(200 * time.Millisecond)
	topic := connect(c.t, address)
	defer topic.Close()
	var records, offsets int64
	_, err := topic.LatestChecked(c.t.Context(), func(broker.Record) error { records++; return nil })
	c.must(err)
	spans, err := topic.Spans(c.t.Context())
	c.must(err)
	for _, span := range spans {
		offsets += span.End
	}
	return float64(records) / float64(offsets)
}

func TestApacheWatchGoesOnOnceTheCleanerHasRewrittenTimes(t *testing.T) {
	t.Parallel()
	b, state := brokertest.StartApache(t), t.TempDir()
	topic := b.CreateTopic(1, map[string]string{
		"message.timestamp.type": "LogAppendTime", "cleanup.policy": "compact", "segment.ms": "100", "min.cleanable.dirty.ratio": "0",
	})
	post := func(key string) broker.Message {
		return broker.Message{Key: []byte(key), Value: []byte("tea"), Time: time.Now().Add(-time.Hour)}
	}
	b.Produce(topic, 0, post("replaced"), post("kept"))
	catchUp(t, topic.String(), state)
	for client, tries := connect(t, topic), 0; ; tries++ {
		b.Produce(topic, 0, post("replaced"))
		time.Sleep(500 * time.Millisecond)
		if first, err := client.RecordAt(t.Context(), 0, 0); err != nil || tries == 200 {
			t.Fatalf("it was not compacted: %v", err)
		} else if first == nil {
			break
		}
	}
	if _, stats := catchUp(t, topic.String(), state); stats.Get("posts_read").Int() < 3 {
		t.Errorf("it has read %s", stats)
	}
}

func TestApacheMembersKilledByTurnsSoonHoldAllPartitions(t *testing.T) {
	t.Parallel()
	g := newCluster(t, brokertest.StartApache(t), smallForum(t, 400), 4).newApacheTeam("--session-timeout", "6s")
	members := []*watching{g.join(), g.join()}
	for i, pause := range []time.Duration{1, 3, 2, 5, 1, 4} {
		time.Sleep(pause * time.Second)
		members[i%2].kill()
		members[i%2] = startWatch(t, g.args()...)
	}
	began := time.Now()
	g.sendUpTo(1)
	g.awaitCommits(members[0])
	t.Logf("all lanes had caught up %.1f s after the last kill", time.Since(began).Seconds())
	if time.Since(began) > 45*time.Second {
		t.Error("the group has waited out a rebalance")
	}
}
