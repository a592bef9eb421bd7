//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

func TestAGroupGivesOneTableWhateverBefallsItsMembers(t *testing.T) {
	corpustest.Long(t)
	t.Run("a small forum", func(t *testing.T) {
		t.Parallel()
		const posts = 4000
		table, alerts := checkGroups(t, smallForum(t, posts), posts, "--min-posts", "1", "--warm-up", "1000")
		if !strings.Contains(table, fmt.Sprintf("\nmarker\t%d\t", posts)) || !strings.Contains(table, "\nzebra\t200\t") {
			t.Errorf("not every post counted once:\n%.300s", table)
		}
		if slices.ContainsFunc(alerts, func(key string) bool { return !strings.HasPrefix(key, "zebra@") }) {
			t.Errorf("only zebra bursts, but the alerts are %.20q", alerts)
		}
	})
	t.Run("comp.lang.cobol", func(t *testing.T) {
		t.Parallel()
		archive := corpustest.Dir(t, "comp.lang.cobol")
		table, _ := checkGroups(t, archive, 167778)
		if median := medianChange(t, archive, table); median > 0.01 {
			t.Errorf("β changes by a median of %.4f", median)
		}
	})
}

// checkGroups returns the table and the alerts' keys on which one member, three, and a troubled group agree.
func checkGroups(t *testing.T, archive string, posts int64, flags ...string) (string, []string) {
	c := startCluster(t, archive, 8)
	one, three, troubled := c.newTeam("one", c.whole, flags...), c.newTeam("three", c.whole, flags...), c.newTeam("troubled", c.CreateTopic(8, nil), flags...)
	want, alerts := one.catchUp(), c.keys(one.alerts)
	t.Logf("%d rows, %d alerts", len(runtest.ParseTable(want)), len(alerts))
	for g, run := range map[*team]func(*team) []*watching{three: runThree, troubled: runTroubled} {
		members := run(g)
		// This also has each decode the lanes, which under the race detector outlasts the grace of a stop.
		for _, w := range members {
			w.await("its table has all posts", func() bool { return w.json("/api/words").Get("posts_read").Int() == posts })
		}
		terminatePublisherLast(members)
		if got := runtest.ReadFile(t, g.table); got != want || wordburst(t, "analyze", g.ledger.String()) != want {
			t.Errorf("the group %q, or analyze of it, gives another table than one member", g.name)
		}
		if got := c.keys(g.alerts); !slices.Equal(got, alerts) || len(alerts) == 0 {
			t.Errorf("the group %q raised %d alerts, and one member %d", g.name, len(got), len(alerts))
		}
		g.checkOnlyTheNewestRemain()
	}
	return want, alerts
}

func runThree(g *team) []*watching {
	members := []*watching{g.join(), g.join(), g.join()}
	g.awaitCommits(members[0])
	return members
}

// briefSession must outlast a member's restoring of its lanes, which the race detector slows.
func briefSession() string {
	if underRaceDetector() {
		return "--session-timeout=15s"
	}
	return "--session-timeout=3s"
}

func runTroubled(g *team) []*watching {
	first, brief := g.join(), briefSession()
	g.sendUpTo(0.1)
	leaver, killed := g.join(), g.join(brief)
	g.sendUpTo(0.2)
	leaver.terminate()
	g.sendUpTo(0.3)
	killed.kill()

	struck := g.join(brief)
	g.awaitCommits(first)
	g.expire()
	g.strikeInCheckpoint(struck, syscall.SIGKILL, 0.45)
	sleeper := g.join(brief)
	g.awaitCommits(first)
	g.expire()

	g.strikeInCheckpoint(sleeper, syscall.SIGSTOP, 0.6)
	g.sendUpTo(0.8)
	g.awaitCommits(first) // so its session has expired
	g.expire()
	rejoined := strings.Count(sleeper.log(), "msg=assigned")
	g.must(sleeper.command.Process.Signal(syscall.SIGCONT))
	g.sendUpTo(0.9)
	sleeper.await("it joins again", func() bool { return strings.Count(sleeper.log(), "msg=assigned") > rejoined })
	g.Fake.Compact()
	g.sendUpTo(1)
	g.awaitCommits(first)
	g.expire()
	return []*watching{sleeper, first}
}

// terminatePublisherLast lets the last member come to hold partition 0, and so write the outputs as it stops.
func terminatePublisherLast(members []*watching) {
	last := members[len(members)-1]
	for _, w := range members[:len(members)-1] {
		w.terminate()
	}
	last.await("it holds all partitions", func() bool { return len(last.partitions()) == 8 })
	last.await("all its lanes run", func() bool { return last.json("/healthz").Get("ok").Bool() })
	last.terminate()
}

func (g *team) checkOnlyTheNewestRemain() {
	latest, err := connect(g.t, g.ledger).Latest(g.t.Context())
	g.must(err)
	manifests := 0
	for key, record := range latest {
		var lane, offset int
		kind, rest, _ := strings.Cut(key, "/")
		if n, _ := fmt.Sscanf(rest, "%d/%d/", &lane, &offset); n == 2 && offset != g.sent[lane] || len(record.Value) > 1_000_000 {
			g.t.Errorf("%s is left in the group %q, with %d bytes", key, g.name, len(record.Value))
		} else if kind == "manifest" {
			manifests++
		}
	}
	if manifests != len(g.sent) {
		g.t.Errorf("the group %q has %d manifests", g.name, manifests)
	}
}
