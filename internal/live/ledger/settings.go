package ledger

import (
	"context"
	"crypto/rand"
	"fmt"

	"wordburst/internal/live/checkpoint"
)

// Settings hold what all members must agree on. They never change.
type Settings struct {
	checkpoint.Terms
	Topic string `json:"topic"`
	// Starts are where the first lanes began. Those of added partitions begin at 0.
	Starts []int64 `json:"starts"`
	// Moved is whether the first lanes go on from the counts of a lone watcher.
	Moved bool `json:"moved,omitempty"`
}

// Start returns where a lane began.
func (s *Settings) Start(lane int) int64 {
	if lane < len(s.Starts) {
		return s.Starts[lane]
	}
	return 0
}

// Settings returns the first that were written, or nil.
func (l *Ledger) Settings() *Settings {
	if all := l.entries(func(e entry) bool { return e.Settings != nil }); len(all) > 0 {
		return all[0].Settings
	}
	return nil
}

// Propose returns the settings that hold, which are another's if those came first.
func (l *Ledger) Propose(ctx context.Context, proposal Settings) (*Settings, error) {
	// Under a key of its own, so that compaction keeps the first.
	if err := l.enter(ctx, entry{key: "charter/" + rand.Text(), Settings: &proposal}); err != nil {
		return nil, err
	} else if err := l.Refresh(ctx); err != nil {
		return nil, err
	} else if settings := l.Settings(); settings != nil {
		return settings, nil
	}
	return nil, fmt.Errorf("%v has lost the settings just written to it", l)
}
