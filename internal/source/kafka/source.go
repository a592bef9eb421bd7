package kafka

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"wordburst/internal/broker"
	"wordburst/source"
)

// maxFetchers bounds the connections, and the responses held in memory.
const maxFetchers = 8

// Options say how a topic is read. The zero value reads all that it holds.
type Options struct {
	// InputFormat is as for [NewConverter].
	InputFormat string
	// Quotes is the reader's "keep" or "drop". Posts published with the other draw a warning.
	Quotes string
	// Start is an earlier source's [Source.Ends]. Partitions added since are read whole.
	Start []int64
	// SkipLost warns of records deleted before they were read, instead of failing.
	SkipLost bool
	// Logger hears the warnings. Nil means slog.Default().
	Logger *slog.Logger
}

func (o Options) logger() *slog.Logger { return cmp.Or(o.Logger, slog.Default()) }

// A Source is a [source.Source] of a topic's committed records, up to the ends
// that its partitions had when it was opened. Their order follows from the
// topic's content alone, not from how or when the broker answers.
type Source struct {
	topic     *broker.Topic
	options   Options
	converter *Converter
	spans     []broker.Span
	quotes    *quoteCheck

	turns []*fetcher // those with more to give, the next first
	spare sync.Pool  // of used batches
	bytes atomic.Int64
	stop  func()
}

// Open finds the topic's ends, and fetches until ctx ends or the source is closed.
func Open(ctx context.Context, topic *broker.Topic, options Options) (*Source, error) {
	spans, err := topic.Spans(ctx)
	if err != nil {
		return nil, err
	} else if len(options.Start) > len(spans) {
		return nil, fmt.Errorf("%v: %w: it had %d and has %d, so it was recreated; discard the saved offsets and start again",
			topic, broker.ErrNoPartition, len(options.Start), len(spans))
	}
	s := &Source{
		topic: topic, options: options, spans: resume(spans, options.Start),
		converter: NewConverter(topic.Address(), options.InputFormat), quotes: newQuoteCheck(topic, options),
	}
	s.spare.New = func() any { return new(source.Batch) }
	s.startFetchers(ctx)
	return s, nil
}

func resume(spans []broker.Span, start []int64) []broker.Span {
	if start != nil {
		for partition, offset := range slices.Concat(start, make([]int64, len(spans)-len(start))) {
			spans[partition].Start = offset
		}
	}
	return spans
}

func (s *Source) startFetchers(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var group sync.WaitGroup
	s.stop = func() { cancel(); group.Wait() }
	count := min(len(s.spans), maxFetchers)
	for first := range count {
		f := &fetcher{Source: s, full: make(chan *source.Batch, 1)}
		s.turns = append(s.turns, f)
		group.Go(func() { f.run(ctx, first, count) })
	}
}

// HasPosts implements [source.Source].
func (*Source) HasPosts() bool { return true }

// Next implements [source.Source]. A batch is of one partition.
func (s *Source) Next(ctx context.Context, batch *source.Batch) error {
	for ; len(s.turns) > 0; s.turns = s.turns[1:] {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case full, more := <-s.turns[0].full:
			if more {
				s.deliver(full, batch)
				return nil
			} else if err := s.turns[0].err; err != nil {
				return err
			}
		}
	}
	return io.EOF
}

func (s *Source) deliver(full, batch *source.Batch) {
	s.turns = append(s.turns[1:], s.turns[0])
	s.bytes.Add(int64(len(full.Buffer)))
	*batch, *full = *full, *batch
	s.spare.Put(full)
}

// Ends returns, for each partition, the first offset that the source does not read.
func (s *Source) Ends() []int64 {
	ends := make([]int64, len(s.spans))
	for partition, span := range s.spans {
		ends[partition] = span.End
	}
	return ends
}

// Progress returns the bytes read so far. A broker does not tell their total, which is -1.
func (s *Source) Progress() (done, total int64) { return s.bytes.Load(), -1 }

// Close stops fetching. It leaves the topic open.
func (s *Source) Close() { s.stop() }
