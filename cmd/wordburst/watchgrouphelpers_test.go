//go:build unix

package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/runtest"
)

// A cluster is a broker that allows short sessions and compacts all the time, and the records of a forum as publish sends them.
type cluster struct {
	*brokertest.Broker
	t       *testing.T
	whole   broker.Address     // holds all the records
	records [][]broker.Message // by partition
}

func startCluster(t *testing.T, archive string, partitions int) *cluster {
	b := brokertest.StartFake(t, kfake.GroupMinSessionTimeout(time.Second))
	if !underRaceDetector() { // under it, one compaction could outlast a session
		b.CompactOften()
	}
	return newCluster(t, b, archive, partitions)
}

func newCluster(t *testing.T, b *brokertest.Broker, archive string, partitions int) *cluster {
	c := &cluster{Broker: b, t: t, records: make([][]broker.Message, partitions)}
	c.whole = c.NewAddress()
	wordburst(t, "publish", archive, "--to", c.whole.String(), "--partitions", fmt.Sprint(partitions))
	topic := connect(c.t, c.whole)
	spans, err := topic.Spans(t.Context())
	c.must(err)
	for partition, span := range spans {
		c.must(topic.Read(t.Context(), partition, span, func(batch broker.Fetched) error {
			for _, r := range batch.Records {
				c.records[partition] = append(c.records[partition], broker.Message{Key: r.Key, Value: r.Value, Headers: r.Headers, Time: r.Time})
			}
			return nil
		}))
	}
	return c
}

func underRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// smallForum has a burst of "zebra", by many authors, in its last quarter.
func smallForum(t *testing.T, n int) string {
	posts := liveForum(n)
	for i := range posts {
		posts[i] = strings.Replace(posts[i], "{", fmt.Sprintf(`{"author":"a%d",`, i%50), 1)
		if n*3/4 <= i && i < n*3/4+200 {
			posts[i] = strings.Replace(posts[i], "marker", "marker zebra", 1)
		}
	}
	return postsFile(t, posts...)
}

func (c *cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// keys returns those that compaction would keep.
func (c *cluster) keys(address broker.Address) []string {
	latest, err := connect(c.t, address).Latest(c.t.Context())
	c.must(err)
	return slices.Sorted(maps.Keys(latest))
}

// A team is a group on a topic.
type team struct {
	*cluster
	name                  string
	topic, ledger, alerts broker.Address
	table                 string // the path that its publisher writes
	flags                 []string
	sent                  []int // by partition
}

func (c *cluster) newTeam(name string, topic broker.Address, flags ...string) *team {
	g := &team{
		cluster: c, name: name, topic: topic, ledger: broker.Address{Brokers: topic.Brokers, Topic: name + ".wordburst-checkpoints"},
		alerts: c.NewAddress(), table: filepath.Join(c.t.TempDir(), "beta.tsv"), flags: flags, sent: make([]int, len(c.records)),
	}
	for partition, records := range c.records {
		if topic.Topic == c.whole.Topic {
			g.sent[partition] = len(records)
		}
	}
	return g
}

func (g *team) args(more ...string) []string {
	return slices.Concat([]string{
		g.topic.String(), "--group", g.name, "-o", g.table, "--alerts", g.alerts.String(), "--session-timeout", "1m", "--checkpoint-every", "200ms",
	}, g.flags, more)
}

func (g *team) join(more ...string) *watching {
	w := startWatch(g.t, g.args(more...)...)
	w.awaitLog("msg=assigned")
	return w
}

// catchUp runs a member, which must be the only one, and returns its table.
func (g *team) catchUp(more ...string) string {
	wordburst(g.t, append([]string{"watch", "--once"}, g.args(more...)...)...)
	return runtest.ReadFile(g.t, g.table)
}

// sendUpTo sends a share of each partition's records.
func (g *team) sendUpTo(share float64) {
	topic := connect(g.t, g.topic)
	for partition, records := range g.records {
		end := int(share * float64(len(records)))
		g.must(topic.WritePartition(g.t.Context(), partition, records[g.sent[partition]:end]...))
		g.sent[partition] = end
	}
}

// awaitCommits waits as a lag tool would.
func (g *team) awaitCommits(witness *watching) {
	g.t.Helper()
	witness.await("all offsets are committed", func() bool {
		time.Sleep(50 * time.Millisecond)
		committed := g.Committed(g.name)
		for partition, sent := range g.sent {
			if offset, found := committed[partition]; !found || offset != int64(sent) {
				return false
			}
		}
		return true
	})
}

// expire deletes all records that were sent, and compacts.
func (g *team) expire() {
	for partition, sent := range g.sent {
		g.must(g.Fake.DeleteRecords(g.topic.Topic, int32(partition), int64(sent)))
	}
	g.Fake.Compact()
}

var assignment = regexp.MustCompile(`msg=assigned partitions="?\[([\d ]*)\]`)

func (w *watching) partitions() []string {
	all := assignment.FindAllStringSubmatch(w.log(), -1)
	return strings.Fields(all[len(all)-1][1])
}

// strikeInCheckpoint sends records, and signals a member while the broker holds
// the first piece of its checkpoint. So the manifest is late, or never comes.
func (g *team) strikeInCheckpoint(victim *watching, signal syscall.Signal, share float64) {
	const longerThanTombstones = 1 << 10
	var struck atomic.Bool
	lanes := victim.partitions()
	g.Fake.ControlKey(kmsg.Produce.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		to := request.(*kmsg.ProduceRequest).Topics[0]
		isPiece := to.Topic == g.ledger.Topic && len(to.Partitions[0].Records) > longerThanTombstones
		if isPiece && slices.Contains(lanes, strconv.Itoa(int(to.Partitions[0].Partition)-1)) && !struck.Load() {
			struck.Store(victim.command.Process.Signal(signal) == nil)
		}
		return nil, nil, false
	})
	g.sendUpTo(share)
	victim.await("it writes a piece", struck.Load)
}
