package pipeline

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
)

// inOrder runs three stages on a fixed set of reusable jobs, which bounds the
// queues: produce until it returns io.EOF, work in parallel, and consume in the
// order produced. The error it returns is the first in that order.
//
// The workers take turns to produce, so that each finds its job in its own cache.
func inOrder[Job any](
	ctx context.Context, workers int,
	produce func(context.Context, *Job) error, newWorker func() func(*Job) error, consume func(*Job) error,
) error {
	type slot struct {
		job  Job
		done chan error
	}
	slots := 2*workers + 2
	free, ordered := make(chan *slot, slots), make(chan *slot, slots)
	for range slots {
		free <- &slot{done: make(chan error, 1)}
	}

	var group sync.WaitGroup
	defer group.Wait()
	defer close(free)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var turn sync.Mutex
	var ended error
	next := func() *slot {
		turn.Lock()
		defer turn.Unlock()
		s := <-free
		if s == nil || ended != nil {
			return nil
		}
		ended = ctx.Err()
		if ended == nil {
			ended = produce(ctx, &s.job)
		}
		ordered <- s
		if ended != nil {
			s.done <- ended
			return nil
		}
		return s
	}
	for range workers {
		group.Go(func() {
			work := sync.OnceValue(newWorker) // a short input needs few workers
			for s := next(); s != nil; s = next() {
				s.done <- work()(&s.job)
				runtime.Gosched() // to consume, while the job is in the cache
			}
		})
	}
	for {
		s := <-ordered
		err := <-s.done
		if err == nil {
			err = consume(&s.job)
		} else if errors.Is(err, io.EOF) && errors.Unwrap(err) == nil {
			return nil
		}
		if err != nil {
			return err
		}
		free <- s
	}
}
