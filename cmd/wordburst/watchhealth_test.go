//go:build unix

package main

import (
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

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
