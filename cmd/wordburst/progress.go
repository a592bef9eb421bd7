package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"wordburst/internal/progress"
	"wordburst/pipeline/run"
)

const (
	redrawInterval = 200 * time.Millisecond
	logInterval    = 30 * time.Second
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// showProgress keeps a line up to date on a terminal, once a run has taken a moment, and stop
// clears it. Elsewhere it logs a line now and then.
func showProgress(status func() run.Status) (stop func()) {
	if !isTerminal(os.Stderr) {
		return every(logInterval, func() {
			now := status()
			note(fmt.Sprintf("[%s] %s", roughly(now.Running), describeStatus(now)))
		})
	}
	line := &statusLine{to: os.Stderr}
	stopDrawing := every(redrawInterval, func() {
		width, _, _ := term.GetSize(int(os.Stderr.Fd()))
		line.draw(describeStatus(status()), cmp.Or(width, 80))
	})
	return func() { stopDrawing(); line.clear() }
}

func every(interval time.Duration, do func()) (stop func()) {
	quit := make(chan struct{})
	var group sync.WaitGroup
	group.Go(func() {
		for tick := time.Tick(interval); ; {
			select {
			case <-quit:
				return
			case <-tick:
				do()
			}
		}
	})
	return func() { close(quit); group.Wait() }
}

// A statusLine is overwritten with spaces, since not every console takes escape codes.
type statusLine struct {
	to     io.Writer
	length int
}

func (l *statusLine) draw(text string, width int) {
	fmt.Fprintf(l.to, "\r%-*.*s", min(l.length, width-1), width-1, text) // a line that wrapped could not be overwritten
	l.length = min(len(text), width-1)
}

func (l *statusLine) clear() {
	if l.length > 0 {
		fmt.Fprint(l.to, "\r"+strings.Repeat(" ", l.length)+"\r")
	}
}

func describeStatus(s run.Status) string {
	amount, unit := humanize.Comma, " "+string(s.Unit)
	if s.Unit == progress.Bytes {
		amount, unit = func(n int64) string { return humanize.Bytes(uint64(n)) }, ""
	}
	if s.Unit == "" {
		return s.Stage
	} else if s.Total <= 0 {
		return fmt.Sprintf("%s: %s%s in %s", s.Stage, amount(s.Done), unit, roughly(s.Elapsed))
	}
	done := min(s.Done, s.Total)
	text := fmt.Sprintf("%s: %s of %s%s (%d%%)", s.Stage, amount(done), amount(s.Total), unit, 100*done/s.Total)
	if s.Left() > 0 {
		text += ", about " + roughly(s.Left()) + " left"
	}
	return text
}

func roughly(d time.Duration) string {
	switch seconds := max(1, int64(d.Round(time.Second).Seconds())); {
	case seconds < 60:
		return fmt.Sprintf("%ds", seconds)
	case seconds < 3600:
		return fmt.Sprintf("%dm%02ds", seconds/60, seconds%60)
	default:
		return fmt.Sprintf("%dh%02dm", seconds/3600, seconds/60%60)
	}
}
