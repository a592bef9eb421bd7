package broker

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	requestTimeout = 30 * time.Second
	firstPause     = 50 * time.Millisecond
	longestPause   = 5 * time.Second
	// confirmations is how often a doubtful failure must recur to be believed.
	confirmations = 4
)

// retry repeats attempt until it succeeds or fails for good.
// The attempt may spend wait on top of the usual time for a request.
func retry[T any](ctx context.Context, t *Topic, wait time.Duration, attempt func(context.Context) (T, error)) (T, error) {
	trouble := outage{topic: t, pause: firstPause}
	for {
		limited, cancel := context.WithTimeout(ctx, requestTimeout+wait)
		result, err := attempt(limited)
		cancel()
		if err == nil {
			trouble.end()
			return result, nil
		}
		if err := trouble.endure(ctx, err); err != nil {
			var none T
			return none, fmt.Errorf("%v: %w", t, err)
		}
	}
}

// An outage is a run of failed attempts at one request.
type outage struct {
	topic    *Topic
	began    time.Time
	pause    time.Duration
	doubts   int
	warnings int
}

// endure returns nil when it is time to try again, or else the reason to stop.
func (o *outage) endure(ctx context.Context, failure error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if o.began.IsZero() {
		o.began = time.Now()
	}
	// The transport caches leaders and failures alike, and only this makes it ask again.
	o.topic.transport.CloseIdleConnections()
	if err := o.weigh(o.topic.diagnose(ctx, failure)); err != nil {
		return err
	}
	return o.backOff(ctx)
}

func (o *outage) weigh(outlook outlook, cause error) error {
	switch outlook {
	case permanent:
		return cause
	case doubtful:
		o.doubts++
		if o.doubts == confirmations {
			return cause
		}
		return nil
	default:
		o.doubts = 0
		return o.tolerate(cause)
	}
}

func (o *outage) tolerate(cause error) error {
	if time.Since(o.began) >= o.topic.options.Patience {
		return fmt.Errorf("%w after %v (%w): check the address, and that the broker is running", ErrUnreachable, o.length(), cause)
	}
	o.warnings++
	o.topic.log.Warn("Kafka request failed; retrying", "error", cause, "attempt", o.warnings, "failing_for", o.length())
	return nil
}

// backOff adds jitter, so that the readers of many partitions do not return together.
func (o *outage) backOff(ctx context.Context) error {
	pause := o.pause + rand.N(o.pause/4)
	o.pause = min(2*o.pause, longestPause)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}

func (o *outage) end() {
	if o.warnings > 0 {
		o.topic.log.Info("Kafka request succeeded again", "failed_for", o.length())
	}
}

func (o *outage) length() time.Duration { return time.Since(o.began).Round(time.Millisecond) }
