// Package until helps work that goes on until its context ends.
package until

import (
	"context"
	"errors"
	"time"
)

// Every calls do until it fails or ctx ends, which is no error. It pauses
// before each call, so that slow ones cannot take all the time.
func Every(ctx context.Context, pause time.Duration, do func() error) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		if err := do(); err != nil {
			return Failure(ctx, err)
		}
	}
}

// Failure returns err, unless it says only that ctx has ended.
func Failure(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// After returns a context that ends some time after ctx does.
func After(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	forget := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, func() { forget(); cancel() }
}
