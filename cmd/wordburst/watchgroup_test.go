//go:build unix

package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/twmb/franz-go/pkg/kfake"
	"go.yaml.in/yaml/v3"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

func TestAGroupStopsWhenItsTopicProvesUnkeyed(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := b.CreateTopic(2, nil)
	w := startWatch(t, topic.String(), "--group", "g", "--every", "50ms", "--checkpoint-every", "50ms")
	b.Produce(topic, 1, brokertest.Values(liveForum(10)...)...)
	w.awaitLog("is not keyed by thread")
	if status := exitStatus(w.command.Wait()); status != 1 {
		t.Errorf("exit status %d", status)
	}
}

func TestAGroupRefusesWhatItCannotGoOnFrom(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := b.CreateTopic(2, nil)
	watch := func(group string, more ...string) []string {
		return append([]string{"watch", topic.String(), "--once", "--group", group}, more...)
	}
	wordburst(t, watch("g")...)
	expectExit(t, 1, watch("g", "--thread-idle", "1h"), "thread-idle is 1h0m0s, not 336h0m0s", "another --group")
	expectExit(t, 1, watch("g", "--where", "group=x"), `where is "group=x"`)
	expectExit(t, 1, []string{"watch", b.CreateTopic(2, nil).String(), "--group", "g"}, "not topic "+topic.Topic)
	expectExit(t, 1, watch("g", "--session-timeout", "1s"), "--session-timeout")
	expectExit(t, 2, watch("no good"), "--group")
	expectExit(t, 2, watch(strings.Repeat("g", 228)), "up to 227 letters")
	expectExit(t, 2, watch("g", "--state", t.TempDir()), "holds no checkpoint")
	expectExit(t, 2, []string{"watch", "-", "--group", "g"}, "shares a topic")
	expectExit(t, 1, []string{"watch", b.NewAddress().String(), "--group", "g"}, "does not exist")
	for i, c := range []struct {
		partitions             int32
		policy, limit, mention string
	}{{3, "delete", "1000000", "set it to compact"}, {3, "compact", "1000", "max.message.bytes=1000"}, {1, "compact", "1000000", "one partition"}, {3, "compact", "1000000", "is not wordburst's"}} {
		ledger := broker.Address{Brokers: topic.Brokers, Topic: fmt.Sprint(i, ".wordburst-checkpoints")}
		if err := b.Fake.CreateTopic(ledger.Topic, c.partitions, map[string]string{"cleanup.policy": c.policy, "max.message.bytes": c.limit}); err != nil {
			t.Fatal(err)
		}
		b.Produce(ledger, 0, broker.Message{Key: []byte("k"), Value: []byte("{}")})
		expectExit(t, 1, watch(fmt.Sprint(i)), c.mention)
	}
}

func TestAGroupLogsIn(t *testing.T) {
	t.Parallel()
	topic := brokertest.StartFake(t, kfake.EnableSASL(), kfake.Superuser("SCRAM-SHA-256", "user", "right")).CreateTopic(2, nil)
	password := runtest.WriteFile(t, t.TempDir()+"/password", "right")
	expectExit(t, 0, []string{
		"watch", topic.String(), "--group", "g", "--once", "--kafka-sasl", "scram-sha-256", "--kafka-user", "user", "--kafka-password-file", password,
	}, `partitions="[0 1]"`)
}

func TestMovingToAGroupKeepsWhatRetentionHasDeleted(t *testing.T) {
	t.Parallel()
	c, state := startCluster(t, smallForum(t, 2000), 4), t.TempDir()
	g := c.newTeam("g", c.CreateTopic(4, nil), "--min-posts", "1")
	g.sendUpTo(0.5)
	before, _ := catchUp(t, g.topic.String(), state, "--min-posts", "1")
	g.expire()
	expectExit(t, 1, append([]string{"watch"}, g.args("--state", state, "--numbers")...), "move it with the settings that made it")
	if after := g.catchUp("--state", state); after != before || len(runtest.ParseTable(before)) == 0 {
		t.Errorf("before the move:\n%.500s\nafter it:\n%.500s", before, after)
	}
	c.Produce(g.topic, 3, c.records[3][0]) // a repeat from before the move
	g.sendUpTo(1)
	if table := g.catchUp("--state", state); !strings.Contains(table, "\nmarker\t2000\t") || table != g.catchUp() {
		t.Errorf("not every post counted once:\n%.300s", table)
	}
	catchUp(t, g.topic.String(), state, "--min-posts", "1")
	expectExit(t, 1, append([]string{"watch"}, g.args("--state", state)...), "did not begin with this checkpoint")
}

func TestAGroupPicksUpAddedPartitionsAndNamesTheLanesItLacks(t *testing.T) {
	corpustest.Long(t)
	t.Parallel()
	c := startCluster(t, smallForum(t, 400), 2)
	g, words := c.newTeam("g", c.whole, "--every", "50ms"), c.CreateTopic(1, nil)
	addPartition := func(count int) {
		c.GrowTopic(g.topic, count)
		c.Produce(g.topic, count-1, broker.Message{Key: fmt.Append(nil, count), Value: []byte("tea")})
	}
	w := g.join()
	w.awaitPosts(400)
	addPartition(3)
	w.await("it shows the added lane", func() bool { return w.json("/api/words").Get("posts_read").Int() == 401 })
	w.kill()

	addPartition(4)
	c.Produce(g.topic, 1, c.records[1][:2]...)
	stats := filepath.Join(t.TempDir(), "stats.json")
	w.await("analyze finds a stale lane", func() bool {
		printed := expectExit(t, 0, []string{"analyze", g.ledger.String(), "--stats", stats, "-o", words.String()},
			"cleanup.policy to compact", "partition 3 is missing: the table lacks its last 1 offset.")
		return t.Failed() || strings.Contains(printed, "partition 1 is stale: the table lacks its last 2 offsets")
	})
	if states := gjson.Get(runtest.ReadFile(t, stats), "lanes.#.state").Raw; states != `["current","stale","current","missing"]` {
		t.Errorf("--stats has the lanes %s", states)
	}
	latest, err := connect(c.t, words).Latest(t.Context())
	if marker := string(latest["end of table"].Value); err != nil || !strings.Contains(marker, `"lanes":{"1":"stale","3":"missing"}`) {
		t.Errorf("the marker is %s: %v", marker, err)
	}
}

func TestOneMemberPublishesAndEachShowsTheWholeForum(t *testing.T) {
	t.Parallel()
	c := startCluster(t, smallForum(t, 400), 2)
	g := c.newTeam("g", c.CreateTopic(2, nil), "--every", "50ms")
	members := []*watching{g.join(), g.join(), g.join()} // one has no lane
	members[0].await("the group has settled", func() bool {
		return len(slices.Concat(members[0].partitions(), members[1].partitions(), members[2].partitions())) == 2
	})
	g.sendUpTo(1)
	for _, w := range members {
		w.await("it shows the whole forum", func() bool { return w.json("/api/words").Get("posts_read").Int() == 400 })
		w.awaitPosts(400)
		w.awaitHealth(http.StatusOK, "ok")
		if slices.Contains(w.partitions(), "0") {
			w.awaitLog(`"writing the outputs" posts_read=400`)
		}
	}
	for _, w := range members {
		if !slices.Contains(w.partitions(), "0") && strings.Contains(w.log(), `"writing the outputs" posts_read=400`) {
			t.Errorf("a member without partition 0 has published:\n%s", w.log())
		}
	}
}

func TestAGroupOutlastsItsBroker(t *testing.T) {
	t.Parallel()
	c := startCluster(t, smallForum(t, 400), 2)
	g := c.newTeam("g", c.CreateTopic(2, nil), "--min-posts", "1")
	w := g.join()
	g.sendUpTo(0.5)
	w.awaitPosts(1)
	c.Stop()
	w.awaitLog("retrying")
	c.Restart()
	c.CompactOften()
	g.sendUpTo(1)
	g.awaitCommits(w)
	w.terminate()
	if !strings.Contains(wordburst(t, "analyze", g.ledger.String()), "\nmarker\t400\t") {
		t.Error("not every post counted once")
	}
}

func TestTheExampleDeploymentRunsAMember(t *testing.T) {
	t.Parallel()
	var deployment struct {
		Spec struct {
			Template struct {
				Spec struct{ Containers []struct{ Args []string } }
			}
		}
	}
	c := startCluster(t, smallForum(t, 400), 2)
	local := strings.NewReplacer("kafka://kafka:9092/posts", c.whole.String(), "kafka:9092", c.whole.Brokers[0], "0.0.0.0:8080", "0")
	c.must(yaml.Unmarshal([]byte(local.Replace(runtest.ReadFile(t, "../../configs/group/deployment.yaml"))), &deployment))
	wordburst(t, append(deployment.Spec.Template.Spec.Containers[0].Args, "--once")...)
	if words := c.keys(broker.Address{Brokers: c.whole.Brokers, Topic: "words"}); !slices.Contains(words, "marker") {
		t.Errorf("the table has %v", words)
	}
}
