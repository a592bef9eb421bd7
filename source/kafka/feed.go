package kafka

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"wordburst/internal/broker"
	"wordburst/source"
)

const (
	pollWait       = time.Second
	partitionsPoll = 3 * time.Second
)

// A Feed follows all partitions of a topic, each a [source.Stream] named by its number.
type Feed struct {
	Options   // with a Logger; Start is not used
	Topic     *broker.Topic
	Converter *Converter
	// FromEnd or From, by the records' timestamps, says where a first run starts.
	FromEnd bool
	From    time.Time
	// Once ends each partition where it ended at the start.
	Once bool

	checker *fetcher // of the records' headers
	starts  []int64  // of the partitions known at the start
	begun   int      // how many partitions have a stream
}

// Start implements [source.Feed].
func (f *Feed) Start(ctx context.Context, saved source.Positions) (source.Positions, error) {
	spans, err := f.Topic.Spans(ctx)
	if err != nil {
		return nil, err
	} else if len(saved) > len(spans) {
		return nil, fmt.Errorf("%v has %d partitions, but the state has read %d: the topic was recreated, so start again with an empty --state",
			f.Topic, len(spans), len(saved))
	}
	if saved == nil {
		if saved, err = f.firstPositions(ctx, spans); err != nil {
			return nil, err
		}
	}
	for partition, span := range spans {
		if _, known := saved[strconv.Itoa(partition)]; !known {
			saved[strconv.Itoa(partition)] = source.Position{Offset: span.Start}
		}
	}
	f.starts, f.checker = Offsets(saved), f.newChecker()
	return saved, nil
}

func (f *Feed) newChecker() *fetcher {
	return &fetcher{Source: &Source{topic: f.Topic, options: f.Options}}
}

func (f *Feed) firstPositions(ctx context.Context, spans []broker.Span) (positions source.Positions, err error) {
	var offsets []int64
	if f.FromEnd {
		for _, span := range spans {
			offsets = append(offsets, span.End)
		}
	} else if !f.From.IsZero() {
		offsets, err = f.Topic.OffsetsAt(ctx, f.From)
	}
	return PositionsAt(offsets), err
}

// PositionsAt is the reverse of [Offsets].
func PositionsAt(offsets []int64) source.Positions {
	positions := source.Positions{}
	for partition, offset := range offsets {
		positions[strconv.Itoa(partition)] = source.Position{Offset: offset}
	}
	return positions
}

// Offsets returns a topic's positions by partition.
func Offsets(positions source.Positions) []int64 {
	offsets := make([]int64, len(positions))
	for partition := range offsets {
		offsets[partition] = positions[strconv.Itoa(partition)].Offset
	}
	return offsets
}

// Streams implements [source.Feed].
func (f *Feed) Streams(ctx context.Context) (streams []source.Stream, err error) {
	if f.begun > 0 && f.Once {
		return nil, io.EOF
	} else if f.begun > 0 {
		err = f.awaitPartitions(ctx)
	}
	var spans []broker.Span
	if err == nil {
		spans, err = f.Topic.Spans(ctx)
	}
	for ; f.begun < len(spans); f.begun++ {
		span := spans[f.begun]
		if f.begun < len(f.starts) {
			span.Start = f.starts[f.begun]
		}
		streams = append(streams, &partition{feed: f, number: f.begun, next: span.Start, end: span.End})
	}
	return streams, err
}

func (f *Feed) awaitPartitions(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(partitionsPoll):
		}
		if count, err := f.Topic.Partitions(ctx); err != nil {
			return err
		} else if count > f.begun {
			f.Logger.Info("the topic has new partitions", "partitions", count)
			return nil
		}
	}
}

// lostOffsets returns where a partition now starts, if err says that it is past the offset asked for.
func lostOffsets(err error) (start int64, lost bool) {
	if offsetErr, ok := errors.AsType[*broker.OffsetError](err); ok && errors.Is(err, broker.ErrOffsetLost) {
		return offsetErr.Span.Start, true
	}
	return 0, false
}
