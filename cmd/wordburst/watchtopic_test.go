//go:build unix

package main

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/runtest"
)

func TestWatchOutlastsBadRecordsAndItsBroker(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic, dead, table := b.CreateTopic(2, nil), b.NewAddress(), b.NewAddress()
	w := startWatch(t, topic.String(), "--state", t.TempDir(), "--dead-letter", dead.String(), "-o", table.String(), "--min-count", "3")
	b.Produce(topic, 0, brokertest.Values(`{"thread":"t","text":"tea"}`, `{"broken`, `{"thread":"t","text":"more tea"}`)...)
	w.awaitPosts(3)
	if status, body := w.request(http.MethodGet, "/healthz", ""); status != http.StatusOK {
		t.Errorf("a quiet forum: %s", body)
	}
	b.Stop()
	w.awaitLog("retrying")
	b.Restart()
	b.Produce(topic, 1, brokertest.Values("plain tea")...)
	w.awaitPosts(4)
	w.terminate()

	if got, want := runKcat(t, dead, "", "-C", "-e", "-f", "%s %h"), `{"broken wordburst-reason=malformed`; !strings.HasPrefix(got, want) {
		t.Errorf("dead letters: %s", got)
	}
	if got := runKcat(t, table, "", "-C", "-e"); !strings.Contains(got, `{"word":"tea","count":3,`) || !strings.Contains(got, topic.Topic+`":[3,1]`) {
		t.Errorf("the table: %s", got)
	}
}

func TestWatchPicksUpAnAddedPartition(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := b.CreateTopic(1, nil)
	w := startWatch(t, topic.String(), "--state", t.TempDir())
	b.Produce(topic, 0, brokertest.Values("first")...)
	w.awaitPosts(1)
	b.GrowTopic(topic, 2)
	b.Produce(topic, 1, brokertest.Values("second")...)
	w.awaitPosts(2)
	if names := w.json("/api/status").Get("partitions.#.name").Raw; names != `["0","1"]` {
		t.Errorf("the partitions are %s", names)
	}
}

func TestWatchStartsWhereItIsTold(t *testing.T) {
	t.Parallel()
	b := brokertest.Start(t)
	topic, fromEnd, now := b.CreateTopic(1, nil), t.TempDir(), time.Now()
	b.Produce(topic, 0, broker.Message{Value: []byte("old"), Time: now.Add(-2 * time.Hour)}, broker.Message{Value: []byte("new"), Time: now})
	catchUp(t, topic.String(), fromEnd, "--from", "end")
	b.Produce(topic, 0, brokertest.Values("newest")...)
	_, ended := catchUp(t, topic.String(), fromEnd, "--from", "end")
	_, timed := catchUp(t, topic.String(), t.TempDir(), "--from", now.Add(-time.Hour).Format(time.RFC3339))
	if ended.Get("posts_read").Int() != 1 || timed.Get("posts_read").Int() != 2 {
		t.Errorf("from the end: %s\nfrom a time: %s", ended, timed)
	}
}

func TestWatchStopsAtLostOffsetsAndCanGoOn(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic, state := b.CreateTopic(1, nil), t.TempDir()
	b.Produce(topic, 0, brokertest.Values("counted")...)
	catchUp(t, topic.String(), state)
	b.Produce(topic, 0, brokertest.Values("lost", "lost", "kept")...)
	if err := b.Fake.DeleteRecords(topic.Topic, 0, 3); err != nil {
		t.Fatal(err)
	}
	args := []string{"watch", topic.String(), "--state", state}
	expectExit(t, 1, args, "offsets 1 to 2", "--kafka-skip-lost")
	expectExit(t, 0, append(args, "--kafka-skip-lost", "--once"), "from=1 to=2", "posts_read=2 ")
	expectExit(t, 1, []string{"watch", b.NewAddress().String(), "--state", t.TempDir()}, "does not exist")
}

func TestWatchNoticesALossInAPartitionAddedWhileItWasStopped(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic, state := b.CreateTopic(1, nil), t.TempDir()
	catchUp(t, topic.String(), state)
	b.GrowTopic(topic, 2)
	b.Produce(topic, 1, brokertest.Values("lost", "lost", "kept")...)
	if err := b.Fake.DeleteRecords(topic.Topic, 1, 2); err != nil {
		t.Fatal(err)
	}
	expectExit(t, 1, []string{"watch", topic.String(), "--state", state, "--once"}, "offsets 0 to 1 of partition 1")
}

func TestWatchWarnsOnceOfPostsPublishedWithOtherQuotes(t *testing.T) {
	t.Parallel()
	topic := brokertest.Start(t).CreateTopic(2, nil).String()
	wordburst(t, "publish", postsFile(t, liveForum(50)...), "--to", topic, "--quotes", "keep")
	for _, store := range []string{"--state=" + t.TempDir(), "--group=" + path.Base(topic)} {
		if printed := expectExit(t, 0, []string{"watch", topic, "--once", store}); strings.Count(printed, "--quotes cannot change") != 1 {
			t.Errorf("with %s:\n%s", store, printed)
		}
	}
}

func TestWatchStopsAtAWrongPassword(t *testing.T) {
	t.Parallel()
	topic := brokertest.StartFake(t, kfake.EnableSASL(), kfake.Superuser("SCRAM-SHA-256", "user", "right")).CreateTopic(1, nil)
	password := runtest.WriteFile(t, t.TempDir()+"/password", "mistaken")
	args := []string{"watch", topic.String(), "--state", t.TempDir(), "--kafka-sasl", "scram-sha-256", "--kafka-user", "user", "--kafka-password-file", password}
	if printed := expectExit(t, 1, args, "refused the login"); strings.Contains(printed, "mistaken") {
		t.Errorf("the password was printed: %s", printed)
	}
}
