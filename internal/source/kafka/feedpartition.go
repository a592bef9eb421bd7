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
	pollWait = time.Second
	// longGap between two answers leaves time for the topic to be recreated unseen.
	longGap = 5 * time.Second
)

// A partition is one stream of a [Feed].
type partition struct {
	feed   *Feed
	number int
	next   int64
	end    int64 // when the stream began
	wait   time.Duration
	last   mark      // of the last record fetched
	heard  time.Time // when the broker last answered
	// beforeLoss, unless nil, may object to the records from an offset being taken for lost.
	beforeLoss func(ctx context.Context, offset int64) error
}

func (p *partition) Name() string { return strconv.Itoa(p.number) }

func (p *partition) position() source.Position { return p.last.at(p.next) }

// resume refuses a position in another topic. One without a mark gets that of the
// record before it, which a transaction's marker may follow.
func (p *partition) resume(ctx context.Context, from source.Position) error {
	p.next, p.last, p.heard = from.Offset, markIn(from), time.Now()
	err := p.last.check(ctx, p.feed.Topic, p.number)
	for offset := p.next - 1; offset >= max(0, p.next-2) && p.last == (mark{}) && err == nil; offset-- {
		p.last, err = fetchMark(ctx, p.feed.Topic, p.number, offset)
	}
	return adviseOnRecreated(err)
}

func (p *partition) Next(ctx context.Context) (source.Delivery, error) {
	if p.feed.Once && p.wait > 0 && p.next >= p.end {
		return source.Delivery{}, io.EOF
	}
	batch, err := p.feed.Topic.Fetch(ctx, p.number, p.next, p.wait)
	if err == nil && (batch.Retried || time.Since(p.heard) > longGap) {
		err = p.last.check(ctx, p.feed.Topic, p.number)
	}
	if err != nil {
		return p.recover(ctx, err)
	}
	p.wait, p.heard = pollWait, time.Now()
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
		delivery := p.deliver(broker.Fetched{Next: start, End: max(start, p.end)})
		delivery.Lost = start - from
		return delivery, nil
	case loss != nil:
		err = fmt.Errorf("%w; --kafka-skip-lost keeps what is counted and goes on from there", err)
	}
	return source.Delivery{}, adviseOnRecreated(err)
}

func adviseOnRecreated(err error) error {
	switch {
	case errors.Is(err, errReplaced):
		return fmt.Errorf("%w; it was recreated, so start again with an empty --state or a new --group", err)
	case errors.Is(err, broker.ErrBeyondEnd):
		return fmt.Errorf("%w, with an empty --state or a new --group", err)
	}
	return err
}

func (p *partition) deliver(batch broker.Fetched) source.Delivery {
	p.next = batch.Next
	p.feed.quotes.inspect(batch.Records)
	arrivals := p.feed.Converter.arrivals(p.number, batch.Records)
	if len(arrivals) > 0 {
		p.last = markOf(arrivals[len(arrivals)-1].Record)
	}
	return source.Delivery{Records: arrivals, Moves: source.Positions{p.Name(): p.position()}, Backlog: max(0, batch.End-batch.Next)}
}

func (c *Converter) arrivals(partition int, records []broker.Record) []source.Arrival {
	size := 0
	for i := range records {
		size += frameHead + len(c.topic) + len(records[i].Value)
	}
	batch := source.Batch{Records: make([]source.Record, 0, len(records)), Buffer: make([]byte, 0, size)}
	arrivals, part := make([]source.Arrival, len(records)), strconv.Itoa(partition)
	for i, record := range records {
		c.Append(&batch, partition, record)
		arrivals[i] = source.Arrival{
			Record: batch.Records[i], Key: record.Key, Value: record.Value, Part: part,
			Plain: batch.Records[i].File == c.plainFile, Received: source.NoTime,
		}
	}
	return arrivals
}
