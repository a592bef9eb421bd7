package live

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/until"
	"wordburst/source"
)

// A merger gives the lane the posts of all streams, the earliest first. So a
// partition that runs ahead closes no other's threads.
type merger struct {
	*Watcher
	wake chan struct{} // a queue may have changed
	done chan struct{} // closed once no more is merged
	all  chan struct{} // closed once no more streams will come
}

// ingest counts until the feed ends or fails, or ctx ends.
func (w *Watcher) ingest(ctx context.Context) error {
	m := &merger{w, make(chan struct{}, 1), make(chan struct{}), make(chan struct{})}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return m.discover(ctx, group) })
	m.merge(ctx)
	close(m.done)
	return group.Wait()
}

func (m *merger) discover(ctx context.Context, group *errgroup.Group) error {
	defer m.wakeUp()
	defer close(m.all)
	for {
		streams, err := m.config.Feed.Streams(ctx)
		if isEnd(err) {
			return nil
		} else if err != nil {
			return until.Failure(ctx, err)
		}
		for _, q := range m.addQueues(streams) {
			group.Go(func() error { return m.pump(ctx, q) })
		}
	}
}

// addQueues makes the queues just deep enough to keep the workers busy.
func (m *merger) addQueues(streams []source.Stream) (queues []*queue) {
	for _, stream := range streams {
		queues = append(queues, &queue{stream: stream, batches: make(chan *batch, 1+cap(m.readers)/len(streams)), behind: true})
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.queues = append(m.queues, queues...)
	return queues
}

func (m *merger) wakeUp() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// merge drains a lone stream even after ctx ends, as a pipe cannot be read again.
// Several could then no longer be kept in order.
func (m *merger) merge(ctx context.Context) {
	for {
		queues, complete := m.currentQueues()
		ready, ended := fillAll(queues)
		switch {
		case ctx.Err() != nil && len(queues) > 1, ended && complete:
			return
		case len(ready) == 0:
			<-m.wake
		default:
			m.count(ready)
		}
	}
}

func (m *merger) currentQueues() (queues []*queue, complete bool) {
	select {
	case <-m.all:
		complete = true
	default:
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.queues, complete
}

func fillAll(queues []*queue) (ready []*queue, ended bool) {
	for _, q := range queues {
		q.fill()
		if q.head != nil {
			ready = append(ready, q)
		}
	}
	return ready, !slices.ContainsFunc(queues, func(q *queue) bool { return !q.ended })
}
