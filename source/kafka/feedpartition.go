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

const pollWait = time.Second

// A partition is one stream of a [Feed].
type partition struct {
	feed   *Feed
	number int
	next   int64
	end    int64 // when the stream began
	wait   time.Duration
	// beforeLoss, unless nil, may object to the records from an offset being taken for lost.
	beforeLoss func(ctx context.Context, offset int64) error
}

func (p *partition) Name() string { return strconv.Itoa(p.number) }

func (p *partition) Next(ctx context.Context) (source.Delivery, error) {
	if p.feed.Once && p.wait > 0 && p.next >= p.end {
		return source.Delivery{}, io.EOF
	}
	batch, err := p.feed.Topic.Fetch(ctx, p.number, p.next, p.wait)
	if err != nil {
		return p.recover(ctx, err)
	}
	p.wait = pollWait
	return p.deliver(batch), nil
}

// recover skips lost offsets if that is allowed, and otherwise names the way on.
func (p *partition) recover(ctx context.Context, err error) (source.Delivery, error) {
	loss := broker.Loss(err)
	if loss != nil && p.beforeLoss != nil {
		if objection := p.beforeLoss(ctx, p.next); objection != nil {
			return source.Delivery{}, objection
		}
	}
	switch {
	case loss != nil && p.feed.options.SkipLost:
		from, start := p.next, loss.Span.Start
		p.feed.options.logger().Warn("skipping records lost to retention", "partition", p.number, "from", from, "to", start-1)
		delivery := p.deliver(broker.Batch{Next: start, End: max(start, p.end)})
		delivery.Lost = start - from
		return delivery, nil
	case loss != nil:
		err = fmt.Errorf("%w; --kafka-skip-lost keeps what is counted and goes on from there", err)
	case errors.Is(err, broker.ErrBeyondEnd):
		err = fmt.Errorf("%w, with an empty --state or a new --group", err)
	}
	return source.Delivery{}, err
}

func (p *partition) deliver(batch broker.Batch) source.Delivery {
	p.next = batch.Next
	p.feed.quotes.inspect(batch.Records)
	return source.Delivery{
		Records: p.feed.Converter.arrivals(p.number, batch.Records),
		Moves:   source.Positions{p.Name(): {Offset: batch.Next}},
		Backlog: max(0, batch.End-batch.Next),
	}
}

func (c *Converter) arrivals(partition int, records []broker.Record) []source.Arrival {
	size := 0
	for i := range records {
		size += frameHead + len(c.topic) + len(records[i].Value)
	}
	batch := source.Batch{Records: make([]source.Record, 0, len(records)), Buffer: make([]byte, 0, size)}
	arrivals := make([]source.Arrival, len(records))
	for i, record := range records {
		c.Append(&batch, partition, record)
		arrivals[i] = source.Arrival{
			Record: batch.Records[i], Key: record.Key, Value: record.Value,
			Plain: batch.Records[i].File == c.plainFile, Received: source.NoTime,
		}
	}
	return arrivals
}
