package input

import (
	"log/slog"
	"path/filepath"

	"wordburst/internal/broker"
	"wordburst/internal/objects"
	"wordburst/internal/source/kafka"
	"wordburst/pipeline"
	"wordburst/source/files"
)

// Follow opens a topic, a file or folder that grows, or standard input, as a feed.
func Follow(name string, settings pipeline.Settings, log *slog.Logger) (*Input, error) {
	in, err := newInput(settings)
	if err == nil {
		err = in.settings.Refuse("does nothing for a stream", pipeline.StageText, pipeline.StageShuffle)
	}
	switch {
	case err != nil:
	case objects.IsAddress(name):
		err = pipeline.Usagef("%s cannot be followed: give it to a job (wordburst run), which fetches only what has changed", objects.Public(name))
	case broker.IsAddress(name):
		err = in.followTopic(name, log)
	default:
		err = in.followFiles(name, log)
	}
	return in.orClose(err)
}

func (in *Input) followFiles(name string, log *slog.Logger) error {
	options, err := in.fileOptions()
	if err != nil {
		return err
	} else if name == "-" {
		in.Feed, in.Name = files.FollowPipe(options), "standard input"
		return nil
	}
	in.Feed = &files.Follower{Options: options, Path: name, Log: log, FromEnd: in.settings.From.End, Once: in.settings.Once}
	in.Name, err = filepath.Abs(name)
	return err
}

// followTopic names a topic without its brokers, which may change.
func (in *Input) followTopic(address string, log *slog.Logger) error {
	patience := broker.Forever
	if in.settings.Once {
		patience = broker.DefaultPatience
	}
	topic, err := in.openTopic(address, patience, log)
	if err != nil {
		return err
	}
	feed := kafka.NewFeed(topic, in.topicOptions(log))
	feed.FromEnd, feed.From, feed.Once = in.settings.From.End, in.settings.From.Date.Time, in.settings.Once
	in.Feed, in.Name = feed, "topic "+topic.Address().Topic
	return in.settings.Refuse("is for files, and the input is a topic", pipeline.StageFiles)
}
