// Package group shares a topic among the members of a Kafka consumer group. Each
// partition is a lane, whose checkpoints live in a [ledger.Ledger], and the forum's
// table is their join. docs/groups.md says how to operate it.
package group

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/broker"
	"wordburst/internal/live"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/ledger"
	"wordburst/internal/source/kafka"
	"wordburst/internal/until"
)

// A Config says what a [Member] reads, keeps and writes.
type Config struct {
	// Config is as for a lone watcher, but without a Store.
	live.Config
	Feed   *kafka.Feed
	Name   string
	Ledger *ledger.Ledger
	// Session is how long a member may be silent before its lanes go to others.
	Session time.Duration
	// MoveFrom, unless nil, is a lone watcher's checkpoint, from which a new group goes on.
	MoveFrom *checkpoint.Checkpoint
}

// A Member runs the lanes that its group gives it. Its methods are safe for concurrent use.
type Member struct {
	config   Config
	settings *ledger.Settings
	joiner   *Joiner
	keys     keyCheck
	ends     []broker.Span // of the topic, when the member began
	started  time.Time

	mu         sync.Mutex
	joined     bool
	outputAway bool
	lanes      []laneView // at the last survey
	surveyed   time.Time

	latest latest
}

// Open creates the group's ledger if need be. It refuses a topic that is not keyed by
// thread, and settings other than the group's.
func Open(ctx context.Context, config Config) (m *Member, err error) {
	m = &Member{config: config, started: time.Now(), keys: keyCheck{feed: config.Feed, options: config.Reading.Posts}}
	m.ends, err = config.Feed.Topic.Spans(ctx)
	if err != nil {
		return nil, err
	} else if err := m.keys.run(ctx); err != nil {
		return nil, err
	} else if err := m.enrol(ctx); err != nil {
		return nil, err
	}
	m.joiner = &Joiner{ledger: config.Ledger, settings: m.settings, posts: config.Feed.Topic}
	return m, m.survey(ctx)
}

// errCaughtUp ends a run that was only to catch up.
var errCaughtUp = errors.New("caught up")

// Run counts until ctx ends, which is no error, then checkpoints and leaves the group.
func (m *Member) Run(ctx context.Context) error {
	grace, cancel := until.After(ctx, live.LastOutputTime)
	defer cancel()
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return until.Every(running, m.pulse(), func() error { return m.survey(running) }) })
	group.Go(func() error {
		return m.config.Feed.Topic.Consume(running, m.config.Name, m.config.Session, func(held context.Context, share broker.Share) error {
			return (&term{Member: m, share: share, stopped: ctx, grace: grace}).run(held)
		})
	})
	if err := until.Failure(ctx, group.Wait()); err != nil && !errors.Is(err, errCaughtUp) {
		return err
	}
	m.config.Log.Info("stopped", "checkpoint", m.config.Ledger.String())
	return nil
}

const slowestPulse = 2 * time.Second

// pulse is the pause between reports, and between readings of the others'.
func (m *Member) pulse() time.Duration {
	return min(max(m.config.CheckpointEvery, 100*time.Millisecond), slowestPulse)
}

func (m *Member) note(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}
