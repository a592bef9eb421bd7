package input

import (
	"context"
	"log/slog"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/source/kafka"
	"wordburst/internal/topics"
	"wordburst/source"
)

func (in *Input) openTopic(address string, patience time.Duration, log *slog.Logger) (*broker.Topic, error) {
	topic, err := topics.Open(address, &in.settings, patience, log)
	if err == nil {
		in.closers = append(in.closers, topic.Close)
	}
	return topic, err
}

func (in *Input) topicOptions(log *slog.Logger) kafka.Options {
	return kafka.Options{InputFormat: in.settings.InputFormat, Quotes: in.settings.Quotes, SkipLost: in.settings.KafkaSkipLost, Logger: log}
}

// addTopic reads a topic after the input's other posts.
func (in *Input) addTopic(ctx context.Context, address string) error {
	topic, err := in.openTopic(address, 0, nil)
	if err != nil {
		return err
	}
	src, err := kafka.Open(ctx, topic, in.topicOptions(nil))
	if err != nil {
		return err
	}
	in.Source, in.topics, in.closers = source.Concat(in.Source, src), append(in.topics, src), append(in.closers, src.Close)
	in.Offsets[topic.String()] = src.Ends()
	return nil
}
