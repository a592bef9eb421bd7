package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/live/alerts"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/lane"
	"wordburst/internal/sealed"
	"wordburst/internal/until"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// A Watcher runs one lane. Its methods are safe for concurrent use.
type Watcher struct {
	config     Config
	readers    chan *reader
	alerts     *alerts.Sender
	dictionary atomic.Pointer[token.Dictionary] // the lane's

	// mu makes the lane and its positions change as one.
	mu        sync.Mutex
	lane      *lane.Lane
	positions source.Positions // nil until a first run has started
	version   int64            // rises whenever either changes
	queues    []*queue
	health    health

	saved, alerted, published step
	latest                    cache
}

// Open goes on from the store's checkpoint, if it has one.
func Open(ctx context.Context, config Config) (*Watcher, error) {
	stored, err := config.Store.Load(ctx)
	if stored != nil && config.Inherit != nil {
		err = config.Inherit(&config, stored.Lane.Settings())
	}
	if stored != nil && err == nil {
		err = stored.Check(config.Identity, config.Lane)
	}
	w := &Watcher{config: config, readers: newReaders(config.Reading.WorkerCount()), version: 1}
	switch {
	case err != nil:
		return nil, explainRefusal(config.Store, err)
	case stored == nil:
		w.lane = lane.New(config.Lane)
	default:
		w.lane, w.positions = stored.Lane, stored.Positions
		config.Log.Info("going on from a checkpoint", "checkpoint", config.Store.String(), "posts_read", w.lane.Status().PostsRead)
	}
	w.lane.TuneBursts(config.Lane.Bursts)
	w.alerts = alerts.NewSender(config.Alerts, config.Log)
	if config.QuoteAlerts {
		w.alerts.Quote = config.Quoter()
	}
	w.dictionary.Store(w.lane.Dictionary())
	w.health.started = time.Now()
	return w, nil
}

func explainRefusal(store Store, err error) error {
	switch {
	case errors.Is(err, checkpoint.ErrMismatch):
		return fmt.Errorf("%v was %w; run as before, or start afresh with another --state", store, err)
	case errors.Is(err, sealed.ErrDamaged):
		return fmt.Errorf("%v is %w; restore it from a backup, or remove it to count afresh", store, err)
	}
	return fmt.Errorf("%v: %w", store, err)
}

// Run counts until the feed or ctx ends, which is no error, then checkpoints and publishes.
// After a failure it still checkpoints.
func (w *Watcher) Run(ctx context.Context) error {
	if err := w.start(ctx); err != nil {
		return until.Failure(ctx, err)
	}
	if err := w.follow(ctx); err != nil {
		if saveErr := w.save(ctx, w.capture()); saveErr != nil && !errors.Is(saveErr, ErrOvertaken) {
			w.config.Log.Error("the last checkpoint failed", "error", saveErr)
		}
		return err
	}
	return w.finish(ctx)
}

// start checkpoints at once, so that a first run that is killed does not choose its start again.
func (w *Watcher) start(ctx context.Context) error {
	positions, err := w.config.Feed.Start(ctx, maps.Clone(w.positions))
	if err != nil {
		return err
	}
	w.mu.Lock()
	first := w.positions == nil
	w.positions = positions
	w.mu.Unlock()
	if first {
		return w.save(ctx, w.capture())
	}
	w.note(func(v *health) { v.checkpointed = time.Now() })
	return nil
}

func (w *Watcher) follow(ctx context.Context) error {
	w.config.Log.Info("watching", "input", w.config.Identity.Input)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer stop()
		return w.ingest(ctx)
	})
	group.Go(func() error {
		return until.Every(ctx, w.config.CheckpointEvery, func() error { return w.checkpoint(ctx, w.capture()) })
	})
	group.Go(func() error {
		return until.Every(ctx, w.config.PublishEvery, func() error { return w.publishOrRetryLater(ctx) })
	})
	return group.Wait()
}
