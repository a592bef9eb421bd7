package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/live"
	"wordburst/internal/live/deadletter"
	kafkasource "wordburst/internal/source/kafka"
	"wordburst/source"
	"wordburst/source/files"
)

// deadLetterPatience is the longest that a dead-letter topic's outage holds up counting.
const deadLetterPatience = 5 * time.Second

// openFeed also returns the name by which a checkpoint knows the input.
func (c *watchCommand) openFeed(log *slog.Logger) (feed source.Feed, name string, err error) {
	input := c.Inputs[0]
	if broker.IsAddress(input) {
		return c.openTopicFeed(input, log)
	} else if c.From.time.After(c.Since.Time) { // files cannot be sought by time
		c.Since = c.From.time
	}
	options, err := c.fileOptions()
	if err != nil {
		return nil, "", err
	}
	options.Stdin = os.Stdin
	if input == "-" {
		return files.FollowPipe(options), "standard input", nil
	}
	name, err = filepath.Abs(input)
	return &files.Follower{Options: options, Path: input, Log: log, FromEnd: c.From.end, Once: c.Once}, name, err
}

// openTopicFeed names a topic without its brokers, which may change.
func (c *watchCommand) openTopicFeed(input string, log *slog.Logger) (source.Feed, string, error) {
	patience := broker.Forever
	if c.Once {
		patience = broker.DefaultPatience
	}
	topic, err := c.openTopic(input, patience, log)
	if err != nil {
		return nil, "", err
	}
	options := c.topicOptions()
	options.Logger = log
	feed := kafkasource.NewFeed(topic, options)
	feed.FromEnd, feed.From, feed.Once = c.From.end, c.From.time.Time, c.Once
	return feed, "topic " + topic.Address().Topic, nil
}

func (c *watchCommand) openDeadLetters(ctx context.Context, log *slog.Logger) (func(context.Context, []live.Rejection) int, error) {
	if c.DeadLetter == "" {
		return nil, nil
	}
	topic, err := c.openTopic(c.DeadLetter, deadLetterPatience, log)
	if err != nil {
		return nil, err
	}
	box, err := deadletter.Open(ctx, topic, log)
	return box.Put, err
}
