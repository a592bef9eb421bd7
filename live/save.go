package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/broker"
	"wordburst/internal/until"
	"wordburst/live/checkpoint"
	"wordburst/pipeline/lane"
	"wordburst/source"
)

// LastOutputTime is how long the outputs may take once a run has been told to stop.
const LastOutputTime = 10 * time.Second

// A moment is the lane and its positions as they stood together.
type moment struct {
	*lane.Snapshot
	positions source.Positions
	version   int64
	time      time.Time
}

func (w *Watcher) capture() moment {
	w.mu.Lock()
	defer w.mu.Unlock()
	return moment{w.lane.Snapshot(), maps.Clone(w.positions), w.version, time.Now()}
}

// A step is work that is done for one moment at a time, and never for an older one than the last.
type step struct {
	mu      sync.Mutex
	version int64
}

func (s *step) do(m moment, work func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.version <= s.version {
		return nil
	}
	err := work()
	if err == nil {
		s.version = m.version
	}
	return err
}

// save finishes even if ctx ends.
func (w *Watcher) save(ctx context.Context, m moment) error {
	write := func(to io.Writer) error { return checkpoint.Write(to, w.config.Identity, m.positions, m.Snapshot) }
	if err := w.saved.do(m, func() error { return w.config.Store.Save(context.WithoutCancel(ctx), m.positions, write) }); err != nil {
		return fmt.Errorf("cannot checkpoint, so a restart goes on from the last one that succeeded: %w", err)
	}
	w.note(func(v *vitals) { v.checkpointed = later(v.checkpointed, m.time) })
	return nil
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// checkpoint saves a moment, and then sends its alerts or puts that off.
func (w *Watcher) checkpoint(ctx context.Context, m moment) error {
	if err := w.save(ctx, m); err != nil {
		return err
	}
	putOff, err := PutOff(w.config.Log, w.alert(ctx, m))
	w.note(func(v *vitals) { v.alertsBehind = putOff })
	return err
}

// alert takes a moment that has been saved.
func (w *Watcher) alert(ctx context.Context, m moment) error {
	if w.config.Alerts == nil {
		return nil
	}
	return w.alerted.do(m, func() error { return w.alerts.Send(ctx, m.Bursts()) })
}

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

func (w *Watcher) publishOrPutOff(ctx context.Context) error {
	putOff, err := PutOff(w.config.Log, w.publish(ctx, w.capture()))
	w.note(func(v *vitals) { v.outputsBehind = putOff })
	return err
}

// PutOff sorts the error of publishing: an output that is away does not end a run.
func PutOff(log *slog.Logger, err error) (putOff bool, fatal error) {
	if !errors.Is(err, broker.ErrUnreachable) {
		return false, err
	}
	log.Warn("an output is unavailable; counting goes on, and it is written next time", "error", err)
	return true, nil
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
