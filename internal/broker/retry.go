package broker

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/segmentio/kafka-go"
)

const (
	requestTimeout = 30 * time.Second
	firstPause     = 50 * time.Millisecond
	longestPause   = time.Second
	warningGap     = 5 * time.Second
	// confirmations is how often a doubtful failure must recur to be believed.
	confirmations = 4
	// A topic must stay missing for newTopicTime to be believed so, or for staleTime if it was there before.
	newTopicTime = 3 * time.Second
	staleTime    = 30 * time.Second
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
		} else if pause, ok := errors.AsType[throttled](err); ok {
			t.cluster.throttled.Do(func() { t.log.Warn("the broker's quota slows the reading") })
			trouble = outage{topic: t, pause: firstPause}
			err = sleep(ctx, time.Duration(pause))
		} else {
			err = trouble.endure(ctx, err)
		}
		if err != nil {
			var none T
			return none, fmt.Errorf("%v: %w", t, err)
		}
	}
}

// An outage is a run of failed attempts at one request.
type outage struct {
	topic            *Topic
	pause            time.Duration
	failures, doubts int

	began, missed, warned time.Time
}

// endure returns nil when it is time to try again, or else the reason to stop.
func (o *outage) endure(ctx context.Context, failure error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// The transport caches leaders and failures alike, and only this makes it ask again.
	o.topic.transport.CloseIdleConnections()
	o.failures++
	if o.failures == 1 {
		o.began = time.Now()
		if isHangUp(failure) { // as a broker does when a connection is idle, or its login has expired
			return nil
		}
	}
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
	case missing:
		return o.awaitMetadata(cause)
	default:
		o.doubts, o.missed = 0, time.Time{}
		return o.tolerate(cause)
	}
}

func (o *outage) awaitMetadata(cause error) error {
	if o.missed.IsZero() {
		o.missed = time.Now()
	}
	limit := newTopicTime
	if o.topic.cluster.hasTopic.Load() {
		limit = staleTime
	}
	if time.Since(o.missed) >= min(limit, o.topic.options.Patience) {
		return cause
	}
	return nil
}

func (o *outage) tolerate(cause error) error {
	if time.Since(o.began) >= o.topic.options.Patience {
		return fmt.Errorf("%w after %v (%w): check the address, and that the broker is running", ErrUnreachable, o.length(), cause)
	}
	// A new topic's or group's leaders take a moment to be ready, which is no news.
	routine := hasType[kafka.Error](cause) && time.Since(o.began) < longestPause
	if !routine && time.Since(o.warned) >= warningGap {
		o.warned = time.Now()
		o.topic.log.Warn("Kafka request failed; retrying", "error", cause, "attempt", o.failures, "failing_for", o.length())
	}
	return nil
}

// backOff adds jitter, so that the readers of many partitions do not return together.
func (o *outage) backOff(ctx context.Context) error {
	pause := o.pause + rand.N(o.pause/4)
	o.pause = min(2*o.pause, longestPause)
	return sleep(ctx, pause)
}

func (o *outage) end() {
	if !o.warned.IsZero() {
		o.topic.log.Info("Kafka request succeeded again", "failed_for", o.length())
	}
}

func (o *outage) length() time.Duration { return time.Since(o.began).Round(time.Millisecond) }
