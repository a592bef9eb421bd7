package group

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/broker"
	"wordburst/internal/live"
	"wordburst/internal/live/lane"
	"wordburst/internal/live/ledger"
	"wordburst/internal/pipeline/burst"
	"wordburst/internal/source/kafka"
	"wordburst/pipeline/recur"
	"wordburst/source"
)

// A Joiner joins the checkpoints of a group's lanes. It decodes one only when the
// table is asked for, and only if it has changed since.
type Joiner struct {
	ledger   *ledger.Ledger
	settings *ledger.Settings
	posts    *broker.Topic // nil if it cannot be asked for its ends

	mu    sync.Mutex
	parts []part
}

// A part is a lane's share of the table.
type part struct {
	id      string
	offset  int64
	summary *recur.Summary
	counts  lane.Counts
	bursts  *burst.Report
}

// Read returns a group's result, without rows, from the topic of its ledger. It also returns the topic of its posts.
func Read(ctx context.Context, topic *broker.Topic) (*live.Result, broker.Address, error) {
	j := &Joiner{ledger: ledger.New(topic)}
	if err := j.ledger.Refresh(ctx); err != nil {
		return nil, broker.Address{}, err
	}
	j.settings = j.ledger.Settings()
	if j.settings == nil {
		return nil, broker.Address{}, fmt.Errorf("%v holds no group's checkpoints yet", topic)
	}
	posts, err := topic.Beside(j.settings.Topic)
	if err != nil {
		return nil, broker.Address{}, err
	}
	defer posts.Close()
	result, err := j.readAgainst(ctx, posts)
	return result, posts.Address(), err
}

// readAgainst does without a topic of posts that is gone, or closed to this user.
func (j *Joiner) readAgainst(ctx context.Context, posts *broker.Topic) (*live.Result, error) {
	if _, err := posts.Partitions(ctx); !errors.Is(err, broker.ErrNoTopic) && !errors.Is(err, broker.ErrDenied) {
		j.posts = posts
	}
	lanes, err := j.survey(ctx)
	if err != nil {
		return nil, err
	}
	return j.join(ctx, lanes)
}

// join returns a result with all words and no rows.
func (j *Joiner) join(ctx context.Context, lanes []laneView) (*live.Result, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := j.update(ctx, lanes); err != nil {
		return nil, err
	}
	result, offsets := &live.Result{Time: asOf(lanes), Lanes: streamsOf(lanes)}, make([]int64, len(lanes))
	for partition, p := range j.parts[:len(lanes)] {
		result.Counts.Add(p.counts)
		offsets[partition] = p.offset
		if p.id == "" {
			result.Lanes[partition].State = source.Missing
		}
	}
	summary, err := joinParts(j.parts[:len(lanes)])
	result.Summary, result.Positions = summary, kafka.PositionsAt(offsets)
	return result, err
}

func (j *Joiner) update(ctx context.Context, lanes []laneView) error {
	for len(j.parts) < len(lanes) {
		j.parts = append(j.parts, part{offset: j.settings.Start(len(j.parts)), summary: &recur.Summary{Settings: j.settings.Lane.Text}})
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for partition, v := range lanes {
		if v.manifest != nil && v.manifest.ID() != j.parts[partition].id {
			group.Go(func() error { return j.decode(ctx, partition) })
		}
	}
	return group.Wait()
}

func (j *Joiner) decode(ctx context.Context, partition int) error {
	manifest, stored, err := load(ctx, j.ledger, partition)
	if err != nil {
		return fmt.Errorf("%s: %w", laneName(j.ledger, partition), err)
	} else if manifest != nil {
		summary, counts := stored.Lane.Snapshot().Result(0)
		j.parts[partition] = part{manifest.ID(), manifest.Offset, summary, counts, stored.Lane.Bursts()}
	}
	return nil
}

// joinParts goes by halves, so that many lanes cost n log n.
func joinParts(parts []part) (*recur.Summary, error) {
	if len(parts) == 1 {
		return parts[0].summary, nil
	}
	first, firstErr := joinParts(parts[:len(parts)/2])
	second, secondErr := joinParts(parts[len(parts)/2:])
	if err := errors.Join(firstErr, secondErr); err != nil {
		return nil, err
	}
	return recur.Join(first, second)
}
