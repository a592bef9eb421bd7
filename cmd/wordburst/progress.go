package main

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressInterval = 200 * time.Millisecond

// A progress bar shows on a terminal, once a run has taken a moment.
type progress struct {
	measure atomic.Pointer[func() (done, total int64)]
	stop    func() // clears the bar; it may be called again
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func startProgress() *progress {
	p := &progress{stop: func() {}}
	if !isTerminal(os.Stderr) {
		return p
	}
	quit := make(chan struct{})
	var group sync.WaitGroup
	group.Go(func() { p.show(quit) })
	p.stop = sync.OnceFunc(func() { close(quit); group.Wait() })
	return p
}

// follow sets how bytes are measured. A total of -1 is unknown.
func (p *progress) follow(measure func() (done, total int64)) { p.measure.Store(&measure) }

func (p *progress) show(quit <-chan struct{}) {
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
		if measure := p.measure.Load(); measure != nil {
			done, total := (*measure)()
			if bar == nil {
				bar = newBar(total)
			}
			if total >= 0 {
				done = min(done, total-1) // a full bar would end, though work remains
			}
			_ = bar.Set64(done)
		}
	}
}

func newBar(total int64) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("reading"),
		progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionSetWidth(20),
		progressbar.OptionSetSpinnerChangeInterval(0))
}
