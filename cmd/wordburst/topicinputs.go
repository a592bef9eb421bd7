package main

import (
	"context"
	"fmt"

	"wordburst/internal/source/kafka"
	"wordburst/source"
	"wordburst/source/files"
)

// A measuredSource can tell how far it has been read.
type measuredSource interface {
	Progress() (done, total int64)
}

// openMixed reads the archive files, if there are any, and then each topic.
func (in *input) openMixed(ctx context.Context, topics, paths []string) (source.Source, error) {
	var sources []source.Source
	var measured []measuredSource
	if len(paths) > 0 {
		set, err := in.openFiles(ctx, paths)
		if err != nil {
			return nil, err
		} else if len(set.Files) > 0 && set.Kind() != files.Posts {
			return nil, mixedWithTopic(set.Files[0].Name, set.Kind())
		}
		sources, measured = append(sources, in.fileSource(set)), append(measured, set)
	}
	for _, address := range topics {
		src, err := in.topicSource(ctx, address)
		if err != nil {
			return nil, err
		}
		sources, measured = append(sources, src), append(measured, src)
	}
	in.progress.follow(func() (done, total int64) { return bytesRead(measured), -1 })
	return source.Concat(sources...), nil
}

func mixedWithTopic(name string, kind files.Kind) error {
	return fmt.Errorf("%w: %s is %s and a topic holds posts; leave one out", files.ErrMixedKinds, name, kind)
}

func bytesRead(sources []measuredSource) (sum int64) {
	for _, src := range sources {
		done, _ := src.Progress()
		sum += done
	}
	return sum
}

func (in *input) topicSource(ctx context.Context, address string) (*kafka.Source, error) {
	topic, err := in.flags.openTopic(address, 0, nil)
	if err != nil {
		return nil, err
	}
	in.closers = append(in.closers, topic.Close)
	src, err := kafka.Open(ctx, topic, in.flags.topicOptions())
	if err != nil {
		return nil, err
	}
	in.closers = append(in.closers, src.Close)
	in.flags.recordEnds(topic.String(), src.Ends())
	return src, nil
}

func (f *readFlags) topicOptions() kafka.Options {
	return kafka.Options{InputFormat: f.InputFormat, Quotes: f.Quotes, SkipLost: f.KafkaSkipLost}
}
