package run

import (
	"context"
	"fmt"
	"os"

	"wordburst/internal/live"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/group"
	"wordburst/internal/live/ledger"
	"wordburst/internal/source/kafka"
	"wordburst/internal/until"
	"wordburst/pipeline"
)

func (t *task) joinGroup(ctx context.Context, lone live.Config) error {
	config := group.Config{Config: lone, Feed: lone.Feed.(*kafka.Feed), Name: t.Group, Session: t.SessionTimeout.Duration}
	topic, err := config.Feed.Topic.Beside(ledger.TopicOf(t.Group))
	if err != nil {
		return pipeline.Usagef("--group also names a topic, so it takes up to %d letters, digits, dots, hyphens and underscores", ledger.MaxGroupName)
	}
	config.MoveFrom, err = t.stateToMove(ctx)
	if err != nil {
		return err
	}
	config.Ledger = ledger.New(topic)
	member, err := group.Open(ctx, config)
	if err != nil {
		return until.Failure(ctx, err)
	}
	return t.serve(ctx, member, config.Log)
}

// stateToMove takes the folder's lock, which shows that its watcher has stopped.
func (t *task) stateToMove(ctx context.Context) (*checkpoint.Checkpoint, error) {
	if t.State == "" {
		return nil, nil
	}
	nothing := pipeline.Usagef("%s holds no checkpoint to move into the group; a member needs no --state", t.State)
	if _, err := os.Stat(t.State); os.IsNotExist(err) {
		return nil, nothing
	}
	folder, err := checkpoint.OpenFolder(t.State)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	stored, err := folder.Load(ctx)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", folder, err)
	} else if stored == nil {
		return nil, nothing
	}
	return stored, nil
}
