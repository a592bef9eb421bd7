package group

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/broker"
	"wordburst/internal/live"
	"wordburst/internal/live/ledger"
	"wordburst/internal/until"
)

const (
	// leeway allows for a slow checkpoint, a rebalance, and clocks that differ.
	leeway = 10 * time.Second
	// reportLife spans three reports. A member that is silent for longer no longer vouches for its lanes.
	reportLife = 3 * slowestPulse
)

// A term is a member's work from one rebalance to the next.
type term struct {
	*Member
	share    broker.Share
	watchers sync.Map // by partition

	stopped context.Context // ends when the member is told to stop
	grace   context.Context // ends when it can wait no longer for its last writes

	published string // the edition that the outputs hold
}

// run returns once every lane has checkpointed, so that its next member repeats nothing.
func (t *term) run(held context.Context) error {
	t.config.Log.Info("assigned", "partitions", t.share.Partitions, "publisher", t.isPublisher(), "generation", t.share.Generation, "member", t.share.Member)
	t.note(func() { t.joined, t.outputAway = true, false })
	group, ctx := errgroup.WithContext(held)
	for _, partition := range t.share.Partitions {
		group.Go(func() error { return t.runLane(ctx, partition) })
	}
	group.Go(func() error { return until.Every(ctx, t.pulse(), func() error { return t.report(ctx) }) })
	group.Go(func() error { return t.publishEvery(ctx) })
	return t.finish(group.Wait())
}

func (t *term) finish(err error) error {
	if err == nil && t.stopped.Err() != nil || errors.Is(err, errCaughtUp) {
		if lastErr := t.lastWrites(); lastErr != nil {
			return lastErr
		}
	}
	return err
}

func (t *term) lastWrites() error {
	err := t.report(t.grace)
	if err == nil && t.isPublisher() {
		err = t.publish(t.grace)
	} else if err == nil {
		t.config.Log.Info("the member that holds partition 0 writes the outputs")
	}
	if errors.Is(err, context.Canceled) {
		t.config.Log.Warn("stopped before the outputs were written; the checkpoints are complete", "error", err)
		return nil
	}
	return err
}

// report tells the group how this member's lanes are doing.
func (t *term) report(ctx context.Context) error {
	var reports []ledger.Report
	for partition, w := range t.watchers.Range {
		if status := w.(*live.Watcher).Status(); !status.Checkpointed.IsZero() && len(status.Streams) > 0 {
			now, nextCheckpoint := time.Now().UTC(), status.Checkpointed.Add(2*t.config.CheckpointEvery+leeway)
			reports = append(reports, ledger.Report{
				Lane: partition.(int), Member: t.share.Member, Time: now, Status: status,
				Due: now.Add(min(reportLife, nextCheckpoint.Sub(now))),
			})
		}
	}
	return t.config.Ledger.Report(ctx, reports...)
}
