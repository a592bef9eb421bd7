//go:build unix

package main

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"wordburst/internal/corpustest"
)

func (w *watching) awaitHealth(status int, mention string) {
	w.t.Helper()
	w.await("/healthz says "+mention, func() bool {
		got, body := w.request(http.MethodGet, "/healthz", "")
		return got == status && strings.Contains(body, mention)
	})
}

func TestHealthNamesALaneThatNoOneRuns(t *testing.T) {
	corpustest.Long(t)
	t.Parallel()
	c := startCluster(t, smallForum(t, 400), 2)
	g := c.newTeam("g", c.CreateTopic(2, nil))
	// The group waits a minute for a member, which has promised reports far sooner.
	witness, sleeper := g.join(), g.join()
	witness.await("each has a lane", func() bool { return len(slices.Concat(witness.partitions(), sleeper.partitions())) == 2 })
	witness.awaitHealth(http.StatusOK, "ok")
	c.must(sleeper.command.Process.Signal(syscall.SIGSTOP))
	g.sendUpTo(1)
	witness.awaitHealth(http.StatusServiceUnavailable, "the lane of partition "+sleeper.partitions()[0]+" is stale")
	if states := witness.json("/api/status").Get("partitions.#.state").Raw; !strings.Contains(states, `"stale"`) {
		t.Errorf("the lanes are %s", states)
	}
	c.must(sleeper.command.Process.Signal(syscall.SIGCONT))
	witness.awaitHealth(http.StatusOK, "ok")
}

func TestAKilledMemberIsReportedLongBeforeItsSessionEnds(t *testing.T) {
	corpustest.Long(t)
	t.Parallel()
	c := startCluster(t, smallForum(t, 400), 2)
	g := c.newTeam("g", c.CreateTopic(2, nil), "--checkpoint-every", "10s")
	witness, victim := g.join(), g.join()
	witness.await("each has a lane", func() bool { return len(slices.Concat(witness.partitions(), victim.partitions())) == 2 })
	witness.await("both have reported", func() bool {
		members := witness.json("/api/status").Get("partitions.#.member").Array()
		return len(members) == 2 && members[0].Str != members[1].Str
	})
	victim.kill()
	killed, lane := time.Now(), victim.partitions()[0]
	g.sendUpTo(1)
	witness.awaitHealth(http.StatusServiceUnavailable, "the lane of partition "+lane+" is stale")
	number, _ := strconv.Atoi(lane)
	if lag := witness.json("/api/status").Get("partitions." + lane + ".lag").Int(); time.Since(killed) > 15*time.Second || int(lag) != g.sent[number] {
		t.Errorf("after %v the lag is %d, while %d posts wait", time.Since(killed), lag, g.sent[number])
	}
}
