package live

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/broker"
	"wordburst/internal/until"
)

// LastOutputTime is how long the outputs may take once a run has been told to stop.
const LastOutputTime = 10 * time.Second

// publish checkpoints too, so that no output shows what a restart could take back.
func (w *Watcher) publish(ctx context.Context, m moment) error {
	if w.config.Publish == nil {
		return w.save(ctx, m)
	}
	var saving errgroup.Group
	saving.Go(func() error { return w.save(ctx, m) })
	err := w.published.do(m, func() error {
		result := w.result(m, w.config.AllWords)
		if err := saving.Wait(); err != nil {
			return err
		}
		result.Log(w.config.Log, w.Status().Lag)
		return w.config.Publish(ctx, result)
	})
	if saveErr := saving.Wait(); saveErr != nil {
		return saveErr
	}
	return err
}

func (w *Watcher) publishOrRetryLater(ctx context.Context) error {
	err := w.publish(ctx, w.capture())
	temporary := IsTemporary(w.config.Log, err)
	w.note(func(v *health) { v.outputsBehind = temporary })
	if temporary {
		return nil
	}
	return err
}

// IsTemporary reports whether a failed write can be retried later, and if so logs it.
func IsTemporary(log *slog.Logger, err error) bool {
	if !errors.Is(err, broker.ErrUnreachable) {
		return false
	}
	log.Warn("an output is unavailable; counting goes on, and it is written next time", "error", err)
	return true
}

// finish does not let an output that hangs hold up a run that was told to stop.
func (w *Watcher) finish(ctx context.Context) error {
	grace, cancel := until.After(ctx, LastOutputTime)
	defer cancel()
	m := w.capture()
	err := w.publish(grace, m)
	if err == nil {
		err = w.alert(grace, m)
	}
	if errors.Is(err, context.Canceled) {
		w.config.Log.Warn("stopped before the outputs were written; the checkpoint is complete", "error", err)
		return nil
	} else if err == nil {
		w.config.Log.Info("stopped", "checkpoint", w.config.Store.String())
	}
	return err
}
