package kafka

import (
	"context"
	"fmt"
	"io"
	"time"

	"wordburst/internal/broker"
	"wordburst/source"
)

// A Feed follows all partitions of a topic, each a [source.Stream] named by its number.
type Feed struct {
	Topic     *broker.Topic
	Converter *Converter
	// FromEnd or From, by the records' timestamps, says where a first run starts.
	FromEnd bool
	From    time.Time
	// Once ends each partition where it ended at the start.
	Once bool

	options Options
	quotes  *quoteCheck
	known   []*partition // at the start
	begun   int          // how many partitions have a stream
}

// NewFeed does not connect. It ignores [Options.Start].
func NewFeed(topic *broker.Topic, options Options) *Feed {
	return &Feed{Topic: topic, Converter: NewConverter(topic.Address(), options.InputFormat), options: options, quotes: newQuoteCheck(topic, options)}
}

// Start implements [source.Feed]. A partition added since the checkpoint starts at
// offset 0, so that what retention has taken from it is not passed over in silence.
func (f *Feed) Start(ctx context.Context, saved source.Positions) (source.Positions, error) {
	spans, err := f.Topic.Spans(ctx)
	switch {
	case err != nil:
		return nil, err
	case len(saved) > len(spans):
		return nil, fmt.Errorf("%v has %d partitions, but the state has read %d: the topic was recreated, so start again with an empty --state",
			f.Topic, len(spans), len(saved))
	case saved == nil:
		offsets, err := f.firstOffsets(ctx, spans)
		if err != nil {
			return nil, err
		}
		saved = PositionsAt(offsets)
	}
	return f.resume(ctx, saved, len(spans))
}

// resume checks every partition before any is read, so that nothing of another topic is counted.
func (f *Feed) resume(ctx context.Context, saved source.Positions, partitions int) (source.Positions, error) {
	positions := source.Positions{}
	for number := range max(partitions, len(saved)) {
		p := &partition{feed: f, number: number}
		if err := p.resume(ctx, saved[p.Name()]); err != nil {
			return nil, err
		}
		f.known, positions[p.Name()] = append(f.known, p), p.position()
	}
	return positions, nil
}

func (f *Feed) firstOffsets(ctx context.Context, spans []broker.Span) ([]int64, error) {
	if !f.From.IsZero() {
		return f.Topic.OffsetsAt(ctx, f.From)
	}
	offsets := make([]int64, len(spans))
	for partition, span := range spans {
		offsets[partition] = span.Start
		if f.FromEnd {
			offsets[partition] = span.End
		}
	}
	return offsets, nil
}

// Streams implements [source.Feed].
func (f *Feed) Streams(ctx context.Context) (streams []source.Stream, err error) {
	if f.begun > 0 && f.Once {
		return nil, io.EOF
	} else if f.begun > 0 {
		count, err := f.Topic.AwaitPartitions(ctx, f.begun)
		if err != nil {
			return nil, err
		}
		f.options.logger().Info("the topic has new partitions", "partitions", count)
	}
	spans, err := f.Topic.Spans(ctx)
	for ; f.begun < len(spans); f.begun++ {
		p := &partition{feed: f, number: f.begun}
		if p.number < len(f.known) {
			p = f.known[p.number]
		}
		p.end, streams = spans[p.number].End, append(streams, p)
	}
	return streams, err
}
