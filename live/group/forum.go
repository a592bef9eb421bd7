package group

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/broker"
	"wordburst/live"
	"wordburst/live/ledger"
	"wordburst/pipeline/burst"
	"wordburst/pipeline/lane"
	"wordburst/pipeline/recur"
	"wordburst/source/kafka"
)

// A Forum joins the checkpoints of a group's lanes. It decodes one only when the
// table is asked for, and only if it has changed since.
type Forum struct {
	ledger  *ledger.Ledger
	charter *ledger.Charter
	posts   *broker.Topic // nil if it cannot be asked for its ends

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
	f := &Forum{ledger: ledger.New(topic)}
	if err := f.ledger.Refresh(ctx); err != nil {
		return nil, broker.Address{}, err
	} else if f.charter = f.ledger.Charter(); f.charter == nil {
		return nil, broker.Address{}, fmt.Errorf("%v holds no group's checkpoints yet", topic)
	}
	posts, err := topic.Beside(f.charter.Topic)
	if err != nil {
		return nil, broker.Address{}, err
	}
	defer posts.Close()
	result, err := f.readAgainst(ctx, posts)
	return result, posts.Address(), err
}

// readAgainst does without a topic of posts that is gone, or closed to this user.
func (f *Forum) readAgainst(ctx context.Context, posts *broker.Topic) (*live.Result, error) {
	if _, err := posts.Partitions(ctx); !errors.Is(err, broker.ErrNoTopic) && !errors.Is(err, broker.ErrDenied) {
		f.posts = posts
	}
	lanes, err := f.survey(ctx)
	if err != nil {
		return nil, err
	}
	return f.join(ctx, lanes)
}

// join returns a result with all words and no rows.
func (f *Forum) join(ctx context.Context, lanes []laneView) (*live.Result, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.update(ctx, lanes); err != nil {
		return nil, err
	}
	result, offsets := &live.Result{Time: asOf(lanes), Lanes: streamsOf(lanes)}, make([]int64, len(lanes))
	for partition, p := range f.parts[:len(lanes)] {
		result.Counts.Add(p.counts)
		if offsets[partition] = p.offset; p.id == "" {
			result.Lanes[partition].State = live.Missing
		}
	}
	summary, err := joinParts(f.parts[:len(lanes)])
	result.Summary, result.Positions = summary, kafka.PositionsAt(offsets)
	return result, err
}

func (f *Forum) update(ctx context.Context, lanes []laneView) error {
	for len(f.parts) < len(lanes) {
		f.parts = append(f.parts, part{offset: f.charter.Start(len(f.parts)), summary: &recur.Summary{Settings: f.charter.Lane.Text}})
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for partition, v := range lanes {
		if v.manifest != nil && v.manifest.ID() != f.parts[partition].id {
			group.Go(func() error { return f.decode(ctx, partition) })
		}
	}
	return group.Wait()
}

func (f *Forum) decode(ctx context.Context, partition int) error {
	manifest, stored, err := load(ctx, f.ledger, partition)
	if err != nil {
		return fmt.Errorf("%s: %w", laneName(f.ledger, partition), err)
	} else if manifest != nil {
		summary, counts := stored.Lane.Snapshot().Result(0)
		f.parts[partition] = part{manifest.ID(), manifest.Offset, summary, counts, stored.Lane.Bursts()}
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
