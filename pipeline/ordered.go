package pipeline

import (
	"context"
	"errors"
	"io"
	"sync"
)

// inOrder runs three stages on a fixed set of reusable jobs, which bounds the
// queues: produce until it returns io.EOF, work in parallel, and consume in the
// order produced. The error it returns is the first in that order.
func inOrder[Job any](
	ctx context.Context, workers int,
	produce func(context.Context, *Job) error, newWorker func() func(*Job) error, consume func(*Job) error,
) error {
	type slot struct {
		job  Job
		done chan error
	}
	slots := 2*workers + 2
	free, waiting, ordered := make(chan *slot, slots), make(chan *slot, slots), make(chan *slot, slots)
	for range slots {
		free <- &slot{done: make(chan error, 1)}
	}

	var group sync.WaitGroup
	defer group.Wait()
	defer close(free)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	group.Go(func() {
		defer close(waiting)
		for s := range free {
			err := ctx.Err()
			if err == nil {
				err = produce(ctx, &s.job)
			}
			if ordered <- s; err != nil {
				s.done <- err
				return
			}
			waiting <- s
		}
	})
	for range workers {
		group.Go(func() {
			var work func(*Job) error
			for s := range waiting {
				if work == nil { // a short input needs few workers
					work = newWorker()
				}
				s.done <- work(&s.job)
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
