package main

import (
	"context"
	"fmt"
	"os"

	"wordburst/internal/live"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/group"
	"wordburst/internal/live/ledger"
	kafkasource "wordburst/internal/source/kafka"
	"wordburst/internal/until"
)

func (c *watchCommand) joinGroup(ctx context.Context, lone live.Config) error {
	config := group.Config{Config: lone, Feed: lone.Feed.(*kafkasource.Feed), Name: c.Group, Session: c.SessionTimeout.Duration}
	topic, err := config.Feed.Topic.Beside(ledger.TopicOf(c.Group))
	if err != nil {
		return usagef("--group also names a topic, so it takes up to %d letters, digits, dots, hyphens and underscores", ledger.MaxGroupName)
	}
	config.MoveFrom, err = c.stateToMove(ctx)
	if err != nil {
		return err
	}
	config.Ledger = ledger.New(topic)
	member, err := group.Open(ctx, config)
	if err != nil {
		return until.Failure(ctx, err)
	}
	return c.serve(ctx, member, config.Log)
}

// stateToMove takes the folder's lock, which shows that its watcher has stopped.
func (c *watchCommand) stateToMove(ctx context.Context) (*checkpoint.Checkpoint, error) {
	if c.State == "" {
		return nil, nil
	}
	nothing := usagef("%s holds no checkpoint to move into the group; a member needs no --state", c.State)
	if _, err := os.Stat(c.State); os.IsNotExist(err) {
		return nil, nothing
	}
	folder, err := checkpoint.OpenFolder(c.State)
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
