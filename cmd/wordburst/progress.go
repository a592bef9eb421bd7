package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressInterval = 200 * time.Millisecond

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// showProgress draws a bar on a terminal, once a run has taken a moment. stop clears it.
func showProgress(measure func() (done, total int64)) (stop func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	quit := make(chan struct{})
	var group sync.WaitGroup
	group.Go(func() { drawProgress(measure, quit) })
	return sync.OnceFunc(func() { close(quit); group.Wait() })
}

func drawProgress(measure func() (done, total int64), quit <-chan struct{}) {
	var bar *progressbar.ProgressBar
	for tick := time.Tick(progressInterval); ; {
		select {
		case <-quit:
			if bar != nil {
				_ = bar.Clear()
			}
			return
		case <-tick:
		}
		done, total := measure()
		if bar == nil {
			bar = newBar(total)
		}
		if total >= 0 {
			done = min(done, total-1) // a full bar would end, though work remains
		}
		_ = bar.Set64(done)
	}
}

func newBar(total int64) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("reading"),
		progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionSetWidth(20),
		progressbar.OptionSetSpinnerChangeInterval(0))
}
