//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

// A publishing is a running "wordburst publish".
type publishing struct {
	t       *testing.T
	command *exec.Cmd
	printed strings.Builder
}

func startPublishing(t *testing.T, archive string, to broker.Address, rate float64) *publishing {
	p := &publishing{t: t, command: exec.CommandContext(t.Context(), "wordburst", "publish", archive, "--to", to.String(), "--rate", fmt.Sprint(rate))}
	p.command.Stderr = &p.printed
	if err := p.command.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

// wait expects an exit status, which is -1 after a kill.
func (p *publishing) wait(status int) {
	p.t.Helper()
	if err := p.command.Wait(); p.command.ProcessState.ExitCode() != status {
		p.t.Fatalf("publish ended with %v:\n%s", err, p.printed.String())
	}
}

// newApacheTeam is a group with a name and an empty topic of its own.
func (c *cluster) newApacheTeam(flags ...string) *team {
	topic := c.CreateTopic(len(c.records), nil)
	return c.newTeam(topic.Topic, topic, flags...)
}

func (c *cluster) posts() int { return len(slices.Concat(c.records...)) }

// TestChaos stops brokers, so no other test may use the cluster meanwhile.
func TestChaos(t *testing.T) {
	const session = 10 * time.Second
	b := brokertest.StartApache(t)
	flags := []string{"--session-timeout", session.String(), "--checkpoint-every", "2s"}
	var archive string
	restarts, kills, limit, length := 3, 30, session+10*time.Second, 30*time.Minute
	if testing.Short() { // which must also pass on a busy machine
		archive, flags = smallForum(t, 8000), append(flags, "--min-posts", "1", "--warm-up", "1000")
		restarts, kills, limit, length = 1, 2, time.Minute, 8*time.Minute
	} else {
		archive = corpustest.Dir(t, "comp.lang.cobol")
	}
	c := newCluster(t, b, archive, 8)
	calm, g := c.newTeam(c.whole.Topic, c.whole, flags...), c.newApacheTeam(flags...)
	want := calm.catchUp()
	g.topic.Brokers = b.Hosts()[:1] // the others must be discovered
	members := []*watching{g.join(), g.join(), g.join()}
	publisher := startPublishing(t, archive, g.topic, float64(c.posts())/length.Seconds())
	topic := connect(t, broker.Address{Brokers: b.Hosts(), Topic: g.topic.Topic})

	disturb := func(what string, do func()) {
		began := time.Now()
		do()
		g.awaitProgress(topic, members[0])
		t.Logf("%s: all lanes had checkpointed a later post after %.1f s", what, time.Since(began).Seconds())
		if time.Since(began) > limit {
			t.Errorf("%s: that is over %v", what, limit)
		}
	}
	outage := func(what, how string, node int32) {
		defer b.Script("", "up", fmt.Sprint(node))
		disturb(fmt.Sprintf("%s node %d%s", how, node, what), func() { b.Script("", how, fmt.Sprint(node)) })
	}
	g.awaitProgress(topic, members[0])
	for node := range int32(restarts) {
		outage("", "down", node+1)
		g.awaitReplicas(members[0])
	}
	outage(", the leader", "kill", b.Partitions(g.topic)[0].Leader)
	g.awaitReplicas(members[0])
	outage(", the coordinator", "kill", brokertest.Ask[*kmsg.FindCoordinatorResponse](b, &kmsg.FindCoordinatorRequest{CoordinatorKey: g.name}).NodeID)
	for i := range kills {
		disturb("kill a member", func() {
			members[i%3].kill()
			members[i%3] = startWatch(t, g.args()...)
		})
	}
	// The publisher is slow enough to outlast all that, so send the rest for it.
	c.must(publisher.command.Process.Kill())
	publisher.wait(-1)
	time.Sleep(3 * time.Second) // for its last request to arrive
	spans, err := topic.Spans(t.Context())
	c.must(err)
	for partition, span := range spans {
		g.sent[partition] = int(span.End) // so a repeated record would cost a post
	}
	t.Log("published meanwhile:", g.sent)
	g.sendUpTo(1)

	for _, w := range members {
		w.await("its table has all posts", func() bool { return w.json("/api/words").Get("posts_read").Int() == int64(c.posts()) })
	}
	terminatePublisherLast(members)
	if runtest.ReadFile(t, g.table) != want || wordburst(t, "analyze", g.ledger.String()) != want {
		t.Error("the table differs from an undisturbed run's")
	}
	if got, alerts := c.keys(g.alerts), c.keys(calm.alerts); !slices.Equal(got, alerts) || len(alerts) == 0 {
		t.Errorf("%d alerts, and undisturbed %d", len(got), len(alerts))
	}
	t.Logf("%d posts, %d rows, %d alerts", c.posts(), len(runtest.ParseTable(want)), len(c.keys(g.alerts)))
}

// awaitProgress waits until each lane has committed a record that is yet to be written, or its last.
func (g *team) awaitProgress(topic *broker.Topic, witness *watching) {
	spans, err := topic.Spans(g.t.Context())
	g.must(err)
	witness.await("all lanes go on", func() bool {
		time.Sleep(200 * time.Millisecond)
		committed := g.Committed(g.name)
		for partition, span := range spans {
			if committed[partition] < min(span.End+1, int64(len(g.records[partition]))) {
				return false
			}
		}
		return true
	})
}

func (g *team) awaitReplicas(witness *watching) {
	witness.await("all replicas are in sync", func() bool {
		time.Sleep(200 * time.Millisecond)
		return !slices.ContainsFunc(slices.Concat(g.Partitions(g.topic), g.Partitions(g.ledger), g.Partitions(broker.Address{Topic: "__consumer_offsets"})),
			func(p kmsg.MetadataResponseTopicPartition) bool { return len(p.ISR) < 3 })
	})
}

func TestApachePartitionsAddedWhilePublishing(t *testing.T) {
	b := brokertest.StartApache(t)
	archive := corpustest.Dir(t, "comp.lang.cobol")
	c := newCluster(t, b, archive, 8)
	g := c.newApacheTeam("--checkpoint-every", "2s")
	members := []*watching{g.join(), g.join(), g.join()}
	publisher := startPublishing(t, archive, g.topic, float64(c.posts())/60)
	members[0].awaitPosts(c.posts() / 3)
	b.GrowTopic(g.topic, 12)
	publisher.wait(0)
	members[0].awaitPosts(c.posts())
	members[0].await("its table has all posts", func() bool { return members[0].json("/api/words").Get("posts_read").Int() == int64(c.posts()) })
	median := medianChange(t, archive, wordburst(t, "analyze", g.ledger.String()))
	t.Logf("β changes by a median of %.4f", median)
	if last := b.Committed(g.name)[11]; median > 0.01 || last == 0 {
		t.Errorf("the last lane has read %d posts, and β has changed by a median of %.4f", last, median)
	}
}
