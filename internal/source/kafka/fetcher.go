package kafka

import (
	"context"
	"fmt"

	"wordburst/internal/broker"
	"wordburst/source"
)

// batchBytes cuts batches, because where the broker's responses end is up to chance.
const batchBytes = 384 << 10

// A fetcher reads its share of the partitions, one after another.
type fetcher struct {
	*Source
	filling *source.Batch
	full    chan *source.Batch
	err     error // set before full is closed
}

func (f *fetcher) run(ctx context.Context, first, step int) {
	defer close(f.full)
	for partition := first; partition < len(f.spans) && f.err == nil; partition += step {
		f.err = f.read(ctx, partition, f.spans[partition])
		if f.err == nil {
			f.err = f.flush(ctx)
		}
	}
}

func (f *fetcher) read(ctx context.Context, partition int, span broker.Span) error {
	err := f.topic.Read(ctx, partition, span, func(batch broker.Fetched) error { return f.take(ctx, partition, batch.Records) })
	gap := broker.Loss(err)
	if gap == nil {
		return err
	} else if !f.options.SkipLost {
		return fmt.Errorf("%w; --kafka-skip-lost goes on without them", err)
	}
	span.Start = min(gap.Span.Start, span.End)
	f.options.logger().Warn("Skipping records lost to retention",
		"topic", f.topic.String(), "partition", partition, "first", gap.Offset, "last", span.Start-1)
	return f.read(ctx, partition, span)
}

func (f *fetcher) take(ctx context.Context, partition int, records []broker.Record) error {
	f.quotes.inspect(records)
	for _, record := range records {
		if f.filling == nil {
			f.filling = f.spare.Get().(*source.Batch)
			f.filling.Records, f.filling.Buffer = f.filling.Records[:0], f.filling.Buffer[:0]
		}
		f.converter.Append(f.filling, partition, record)
		if len(f.filling.Buffer) < batchBytes {
			continue
		} else if err := f.flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (f *fetcher) flush(ctx context.Context) error {
	if f.filling == nil {
		return nil
	}
	select {
	case f.full <- f.filling:
		f.filling = nil
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
