package group

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"wordburst/internal/live"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/ledger"
	"wordburst/internal/until"
	"wordburst/source"
)

// runLane starts again from another member's checkpoint, if that gets ahead.
func (t *term) runLane(ctx context.Context, partition int) error {
	for {
		w, err := live.Open(ctx, t.laneConfig(partition))
		if err != nil {
			return until.Failure(ctx, err)
		}
		t.watchers.Store(partition, w)
		if err := w.Run(ctx); !errors.Is(err, live.ErrOvertaken) {
			return t.unlessHandedOn(ctx, err)
		}
		t.config.Log.Info("another member has counted further", "lane", partition)
	}
}

// unlessHandedOn forgives alerts that could not be sent at a rebalance: the lane's next member sends them.
func (t *term) unlessHandedOn(ctx context.Context, err error) error {
	if ctx.Err() != nil && t.stopped.Err() == nil && live.IsTemporary(t.config.Log, err) {
		return nil
	}
	return err
}

func (t *term) laneConfig(partition int) live.Config {
	c, store := t.config.Config, &laneStore{t, partition}
	c.Feed, c.Store, c.Publish = t.config.Feed.Only(partition, t.settings.Start(partition), store.checkNotOvertaken), store, nil
	c.Reading.Workers = 1 + (c.Reading.WorkerCount()-1)/len(t.share.Partitions)
	c.Log = c.Log.With("lane", partition)
	return c
}

// A laneStore is a [live.Store] in the ledger.
type laneStore struct {
	*term
	partition int
}

func (s *laneStore) String() string { return laneName(s.config.Ledger, s.partition) }

func laneName(l *ledger.Ledger, partition int) string {
	return fmt.Sprintf("lane %d of %v", partition, l)
}

func (s *laneStore) Load(ctx context.Context) (*checkpoint.Checkpoint, error) {
	if err := s.config.Ledger.Refresh(ctx); err != nil {
		return nil, err
	}
	manifest, stored, err := load(ctx, s.config.Ledger, s.partition)
	if manifest != nil {
		s.share.Commit(s.partition, manifest.Offset)
	} else if err == nil && s.settings.Moved && s.partition < len(s.settings.Starts) {
		err = errors.New("the move from --state is unfinished: run one member with that --state again")
	}
	return stored, err
}

func load(ctx context.Context, l *ledger.Ledger, partition int) (*ledger.Manifest, *checkpoint.Checkpoint, error) {
	manifest, content, err := l.Load(ctx, partition)
	if err != nil || manifest == nil {
		return nil, nil, err
	}
	stored, err := checkpoint.Read(bytes.NewReader(content))
	return manifest, stored, err
}

// Save waits for a broker that is away, but not for long once the member is told to stop.
func (s *laneStore) Save(_ context.Context, at source.Positions, write func(io.Writer) error) error {
	offset := at[strconv.Itoa(s.partition)].Offset
	err := s.config.Ledger.Save(s.grace, s.partition, offset, write)
	switch {
	case err != nil && s.grace.Err() != nil:
		return fmt.Errorf("%v did not answer within %v of the stop", s, live.LastOutputTime)
	case err != nil:
		return err
	case s.isOvertaken(offset):
		return live.ErrOvertaken
	}
	s.share.Commit(s.partition, offset)
	return nil
}

// checkNotOvertaken keeps a member that has been asleep from reporting, or skipping, what is not lost.
func (s *laneStore) checkNotOvertaken(ctx context.Context, offset int64) error {
	err := s.config.Ledger.Refresh(ctx)
	if s.isOvertaken(offset) {
		return live.ErrOvertaken
	}
	return err
}

func (s *laneStore) isOvertaken(offset int64) bool {
	newest := s.config.Ledger.Newest(s.partition)
	return newest != nil && newest.Offset > offset
}
