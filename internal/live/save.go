package live

import (
	"context"
	"fmt"
	"io"
	"maps"
	"sync"
	"time"

	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/lane"
	"wordburst/source"
)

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
	w.note(func(v *health) { v.checkpointed = later(v.checkpointed, m.time) })
	return nil
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// checkpoint saves a moment, and then sends its alerts or leaves them for the next time.
func (w *Watcher) checkpoint(ctx context.Context, m moment) error {
	if err := w.save(ctx, m); err != nil {
		return err
	}
	err := w.alert(ctx, m)
	temporary := IsTemporary(w.config.Log, err)
	w.note(func(v *health) { v.alertsBehind = temporary })
	if temporary {
		return nil
	}
	return err
}

// alert takes a moment that has been saved.
func (w *Watcher) alert(ctx context.Context, m moment) error {
	if w.config.Alerts == nil {
		return nil
	}
	return w.alerted.do(m, func() error { return w.alerts.Send(ctx, m.Bursts()) })
}
