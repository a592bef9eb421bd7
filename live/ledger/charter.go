package ledger

import (
	"context"
	"crypto/rand"
	"fmt"

	"wordburst/live/checkpoint"
)

// A Charter holds what all members must agree on. It never changes.
type Charter struct {
	checkpoint.Terms
	Topic string `json:"topic"`
	// Starts are where the first lanes began. Those of added partitions begin at 0.
	Starts []int64 `json:"starts"`
	// Moved is whether the first lanes go on from the counts of a lone watcher.
	Moved bool `json:"moved,omitempty"`
}

// Start returns where a lane began.
func (c *Charter) Start(lane int) int64 {
	if lane < len(c.Starts) {
		return c.Starts[lane]
	}
	return 0
}

// Charter returns the first that was written, or nil.
func (l *Ledger) Charter() *Charter {
	if charters := l.entries(func(e entry) bool { return e.Charter != nil }); len(charters) > 0 {
		return charters[0].Charter
	}
	return nil
}

// Propose returns the charter that holds, which is another's if that came first.
func (l *Ledger) Propose(ctx context.Context, proposal Charter) (*Charter, error) {
	// Under a key of its own, so that compaction keeps the first.
	if err := l.enter(ctx, entry{key: "charter/" + rand.Text(), Charter: &proposal}); err != nil {
		return nil, err
	} else if err := l.Refresh(ctx); err != nil {
		return nil, err
	} else if charter := l.Charter(); charter != nil {
		return charter, nil
	}
	return nil, fmt.Errorf("%v has lost the settings just written to it", l)
}
