// Package deadletter keeps in a topic the records that could not be read as posts.
package deadletter

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"sync/atomic"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/live"
)

// restTime is how long the topic is left alone after it has failed, so that a run
// of bad records does not wait for it again and again.
const restTime = time.Minute

// A Box writes each record at least once while its topic works. It is safe for concurrent use.
type Box struct {
	topic  *broker.Topic
	log    *slog.Logger
	failed atomic.Int64 // when, in Unix milliseconds
}

// Open creates the topic if it is missing. The topic's patience bounds what a failure costs.
func Open(ctx context.Context, topic *broker.Topic, log *slog.Logger) (*Box, error) {
	_, err := topic.Create(ctx, broker.Layout{})
	return &Box{topic: topic, log: log}, err
}

// Put returns how many of the records it could not write.
func (b *Box) Put(ctx context.Context, bad []live.Rejection) (lost int) {
	if time.Since(time.UnixMilli(b.failed.Load())) < restTime {
		return len(bad)
	}
	err := b.topic.Write(ctx, letters(bad)...)
	if tooLarge, ok := errors.AsType[*broker.TooLargeError](err); ok {
		lost = len(tooLarge.Messages)
	} else if err != nil {
		lost = len(bad)
		b.failed.Store(time.Now().UnixMilli())
	}
	if lost > 0 && ctx.Err() == nil {
		b.log.Error("dead letters were not written; counting goes on", "count", lost, "error", err)
	}
	return lost
}

func letters(bad []live.Rejection) (messages []broker.Message) {
	for _, r := range bad {
		messages = append(messages, broker.Message{Key: r.Key, Value: r.Value, Headers: []broker.Header{
			{Key: "wordburst-reason", Value: []byte(r.Reason)},
			{Key: "wordburst-source", Value: []byte(r.File)},
			{Key: "wordburst-partition", Value: []byte(r.Stream)},
			{Key: "wordburst-offset", Value: strconv.AppendInt(nil, r.Offset, 10)},
		}})
	}
	return messages
}
