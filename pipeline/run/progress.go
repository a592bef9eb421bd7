package run

import (
	"context"

	"wordburst/internal/progress"
)

// A Status names the stage that a run is in, and says how far that has come.
type Status = progress.Status

// A display is the caller's view of a task's progress.
type display struct {
	start func() (stop func())
	stop  func() // nil unless it shows
}

// trackProgress shows the stages of the context that it returns. A watcher has its own log.
func (t *task) trackProgress(ctx context.Context) context.Context {
	show := t.runner.Progress
	if show == nil || t.Command == "watch" {
		t.runner.Progress = nil
		return ctx
	}
	ctx, tracker := progress.Track(ctx)
	progress.Begin(ctx, "measuring") // all that has no stage of its own
	t.display.start = func() func() { return show(tracker.Status) }
	t.display.stop = t.display.start()
	t.runner.Progress = func(measure func() Status) func() { return progress.Poll(ctx, measure).End } // an input is one stage of many
	return ctx
}

// end is for when standard output is written, which a line of progress would garble.
func (d *display) end() {
	if d.stop != nil {
		d.stop()
		d.stop = nil
	}
}

// pauseFor gives the terminal to write.
func (d *display) pauseFor(write func()) {
	if d.stop != nil {
		d.stop()
		defer func() { d.stop = d.start() }()
	}
	write()
}
