// Package progress tells whoever watches a run which stage it is in. A context carries the
// [Tracker], and without one a stage costs next to nothing.
package progress

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A Unit is what a stage counts.
type Unit string

// The units.
const (
	Bytes Unit = "bytes"
	Files Unit = "files"
	Words Unit = "words"
)

// A Status is how far a stage has come.
type Status struct {
	Stage string
	Unit  Unit // or "" if it counts nothing
	Done  int64
	Total int64 // or below 1 if unknown
	// Elapsed is the stage's own time, and Running that of the whole run.
	Elapsed, Running time.Duration
}

// Left estimates the stage's remaining time from its pace so far. It returns 0 if it cannot.
func (s Status) Left() time.Duration {
	if s.Done <= 0 || s.Done >= s.Total || s.Elapsed < time.Second {
		return 0
	}
	return time.Duration(min(float64(s.Elapsed)*float64(s.Total-s.Done)/float64(s.Done), 1<<62))
}

// A Tracker holds the stages that have begun and not ended.
type Tracker struct {
	start  time.Time
	mu     sync.Mutex
	stages []*Stage
}

type trackerKey struct{}

// Track returns a context whose stages the tracker hears of.
func Track(ctx context.Context) (context.Context, *Tracker) {
	t := &Tracker{start: time.Now()}
	return context.WithValue(ctx, trackerKey{}, t), t
}

// Status returns that of the stage that began last. When that ends, the one around it shows again.
func (t *Tracker) Status() (status Status) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.stages) > 0 {
		stage := t.stages[len(t.stages)-1]
		status = stage.measure()
		status.Elapsed = time.Since(stage.start)
	}
	status.Running = time.Since(t.start)
	return status
}

// A Stage is a part of a run. End it, once or more.
type Stage struct {
	tracker *Tracker
	start   time.Time
	measure func() Status
	done    atomic.Int64
}

// Begin starts a stage that counts nothing.
func Begin(ctx context.Context, name string) *Stage { return Count(ctx, name, "", 0) }

// Count starts a stage that is told of its progress by [Stage.Add].
func Count(ctx context.Context, name string, unit Unit, total int64) *Stage {
	s := &Stage{}
	return s.begin(ctx, func() Status { return Status{Stage: name, Unit: unit, Done: s.done.Load(), Total: total} })
}

// Poll starts a stage that is asked for its status, from another goroutine, until it ends.
func Poll(ctx context.Context, measure func() Status) *Stage { return new(Stage).begin(ctx, measure) }

func (s *Stage) begin(ctx context.Context, measure func() Status) *Stage {
	if t, ok := ctx.Value(trackerKey{}).(*Tracker); ok {
		s.tracker, s.start, s.measure = t, time.Now(), measure
		t.mu.Lock()
		defer t.mu.Unlock()
		t.stages = append(t.stages, s)
	}
	return s
}

// Add counts n more units as done. Any goroutine may call it.
func (s *Stage) Add(n int) { s.done.Add(int64(n)) }

// End ends the stage.
func (s *Stage) End() {
	if t := s.tracker; t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.stages = slices.DeleteFunc(t.stages, func(other *Stage) bool { return other == s })
	}
}
