//go:build unix

package main

import (
	"slices"
	"testing"

	"wordburst/internal/broker/brokertest"
)

func TestWatchRefusesARecreatedTopic(t *testing.T) {
	t.Parallel()
	state := func() string { return "--state=" + t.TempDir() }
	lone, late, moved := state(), state(), state()
	// All but the last run are on the first topic.
	for name, runs := range map[string][][]string{
		"alone":        {{lone}, {lone}, {lone}},
		"from the end": {{late, "--from=end"}, {late}},
		"in a group":   {{"--group=g"}, {"--group=g"}, {"--group=g"}},
		"while moving": {{moved}, {moved, "--group=g"}},
	} {
		t.Run(name, func(t *testing.T) {
			b := brokertest.StartFake(t)
			topic := b.CreateTopic(1, nil)
			watch := []string{"watch", topic.String(), "--once"}
			b.Produce(topic, 0, brokertest.Values("old tea", "old jam")...)
			for _, flags := range runs[:len(runs)-1] {
				expectExit(t, 0, slices.Concat(watch, flags))
			}
			b.Recreate(topic, 1)
			for range 2 { // to the saved offset, then past it
				b.Produce(topic, 0, brokertest.Values("new tea", "new jam")...)
				expectExit(t, exitFailed, slices.Concat(watch, runs[len(runs)-1]), "partition 0, offset 1", "recreated", "an empty --state or a new --group")
			}
			expectExit(t, 0, append(watch, state()), "posts_read=4 ")
		})
	}
}
