package main

import (
	"context"

	"wordburst/internal/broker"
	"wordburst/internal/live"
	"wordburst/internal/live/group"
	"wordburst/internal/live/ledger"
	"wordburst/internal/source/kafka"
	"wordburst/sink/wbs"
)

// namesLedger reports whether an input is the topic of a group's checkpoints.
func namesLedger(name string) bool {
	address, err := broker.ParseAddress(name)
	return err == nil && ledger.IsTopic(address.Topic)
}

// openLedger takes a group's checkpoints as one summary.
func (in *input) openLedger(names []string) error {
	if len(names) > 1 {
		return usagef("a group's checkpoints are read alone: write them to a .wbs file to join them with others")
	}
	topic, err := in.flags.openTopic(names[0], 0, nil)
	if err != nil {
		return err
	}
	in.closers = append(in.closers, topic.Close)
	in.summaries = func(ctx context.Context, _ uint64) (wbs.File, error) {
		result, posts, err := group.Read(ctx, topic)
		if err != nil {
			return wbs.File{}, err
		}
		in.lanes = result.Lanes
		in.flags.recordEnds(posts.String(), kafka.Offsets(result.Positions))
		in.flags.wantingLanes = live.Wanting(result.Lanes)
		return wbs.File{Summary: result.Summary, Stats: result.Stats()}, nil
	}
	return nil
}

func noteLanes(lanes []live.StreamStatus) {
	for _, l := range lanes {
		if l.State != live.Current || l.Lag > 0 {
			notef("The lane of partition %s is %s: the table lacks its last %s.", l.Name, l.State, plural(l.Lag, "offset"))
		}
	}
}
