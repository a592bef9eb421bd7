package live

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"wordburst/internal/until"
	"wordburst/pipeline"
	"wordburst/source"
)

// lookahead is how many posts in a row may be dated in the future without holding up their stream.
const lookahead = 4

// A queue is one stream's batches, waiting to be merged.
type queue struct {
	stream  source.Stream
	batches chan *batch
	asked   atomic.Pointer[time.Time] // while the stream has yet to answer
	lag     int64                     // guarded by the watcher's mu

	// These are the merger's own.
	head   *batch
	next   int   // of head's outcomes
	time   int64 // by which that one is merged
	behind bool  // more is there to be read
	ended  bool
}

// pump reads a stream into its queue.
func (m *merger) pump(ctx context.Context, q *queue) error {
	defer m.wakeUp()
	defer close(q.batches)
	for {
		q.asked.Store(new(time.Now()))
		delivery, err := q.stream.Next(ctx)
		q.asked.Store(nil)
		if isEnd(err) {
			return nil
		} else if err != nil {
			return until.Failure(ctx, err)
		}
		select {
		case q.batches <- m.parse(ctx, q.stream.Name(), delivery):
			m.wakeUp()
		case <-m.done:
			return nil
		}
	}
}

// isEnd tells an end from a failure that wraps the end of some connection.
func isEnd(err error) bool { return errors.Is(err, io.EOF) && errors.Unwrap(err) == nil }

func (q *queue) silence() time.Duration {
	if asked := q.asked.Load(); asked != nil {
		return time.Since(*asked)
	}
	return 0
}

// fill gives the queue a head if it can. It waits for a stream with a backlog, whose
// posts may be the earliest, but not for an idle one.
func (q *queue) fill() {
	if q.head != nil || q.ended {
		return
	} else if q.behind {
		q.load(<-q.batches)
		return
	}
	select {
	case b := <-q.batches:
		q.load(b)
	default:
	}
}

func (q *queue) load(b *batch) {
	if b != nil {
		<-b.parsed
	}
	q.ended = b == nil || b.abandoned
	if !q.ended {
		q.head, q.behind = b, b.backlog > 0
		q.seek(0)
	}
}

func (q *queue) rest() []pipeline.Outcome { return q.head.outcomes[q.next:] }

// seek moves to an outcome, and times it by the earliest of its neighbours.
func (q *queue) seek(next int) {
	outcomes := q.head.outcomes
	q.next, q.time = next, source.NoTime
	if next == len(outcomes) {
		return
	}
	q.time = outcomes[next].Time
	for i := max(0, min(next, len(outcomes)-2)); i < min(next+lookahead+1, len(outcomes)); i++ {
		q.time = min(q.time, outcomes[i].Time)
	}
}
