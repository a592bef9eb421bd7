package group

import (
	"context"
	"slices"
	"time"

	"wordburst/internal/live"
	"wordburst/internal/until"
)

// catchUpPoll is how often a member that is only to catch up looks whether the group has.
const catchUpPoll = 100 * time.Millisecond

// isPublisher leaves the choice to the group, which gives each partition to one member.
func (t *term) isPublisher() bool { return slices.Contains(t.share.Partitions, 0) }

func (t *term) publishEvery(ctx context.Context) error {
	if t.config.Feed.Once {
		return until.Every(ctx, catchUpPoll, func() error { return t.checkCaughtUp(ctx) })
	} else if !t.isPublisher() {
		return nil
	}
	return until.Every(ctx, t.config.PublishEvery, func() error {
		err := t.publish(ctx)
		temporary := live.IsTemporary(t.config.Log, err)
		t.note(func() { t.outputAway = temporary })
		if temporary {
			return nil
		}
		return err
	})
}

// checkCaughtUp returns errCaughtUp once all lanes hold what the topic had when the member began.
func (t *term) checkCaughtUp(ctx context.Context) error {
	if err := t.config.Ledger.Refresh(ctx); err != nil || !t.hasStarted() {
		return err
	}
	for partition, span := range t.ends {
		if newest := t.config.Ledger.Newest(partition); newest == nil || newest.Offset < span.End {
			return nil
		}
	}
	return errCaughtUp
}

// hasStarted reports whether this member's lanes have found their checkpoints to be of this topic.
func (t *term) hasStarted() bool {
	return !slices.ContainsFunc(t.share.Partitions, func(partition int) bool {
		w, opened := t.watchers.Load(partition)
		return !opened || w.(*live.Watcher).Status().Checkpointed.IsZero()
	})
}

// publish writes each term's first table even if nothing has changed,
// in case the member that wrote it before was still writing.
func (t *term) publish(ctx context.Context) error {
	lanes, err := t.joiner.survey(ctx)
	if err != nil || edition(lanes) == t.published {
		return err
	} else if err := t.keys.run(ctx); err != nil {
		return err
	}
	result, err := t.result(ctx, lanes)
	if err != nil {
		return err
	}
	result.Log(t.config.Log, t.Status().Lag)
	err = t.config.Publish(ctx, result)
	if err == nil {
		t.published = edition(lanes)
	}
	return err
}
