package broker

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sort"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/fetch"
)

const (
	// fetchBytes bounds a response before decompression. A broker exceeds it for a single larger batch.
	fetchBytes = 2 << 20
	// maxShares keeps a partition's share of fetchBytes worth a round trip.
	maxShares = 8
	// readWait lets a new leader catch up with an end that the old one gave.
	readWait = 250 * time.Millisecond
)

// A Record is a message as read. A nil Value is a tombstone.
//
// The records of one fetch share one block of memory, which is never reused:
// clone a key or a value that is to outlive the rest by much.
type Record struct {
	Offset int64
	Time   time.Time // in UTC: the producer's, or under LogAppendTime the broker's
	// Created is the producer's time where Time is the broker's, until compaction overwrites it with Time.
	Created    time.Time
	Key, Value []byte
	Headers    []Header
}

// Header returns the value of the record's first header with that key.
func (r Record) Header(key string) (value []byte, found bool) {
	for _, header := range r.Headers {
		if header.Key == key {
			return header.Value, true
		}
	}
	return nil, false
}

// Fetched is a stretch of one partition. Its offsets have gaps where there were
// transaction markers and aborted or compacted records, so it may advance and hold no records.
type Fetched struct {
	Records []Record // committed, in order
	Next    int64    // the offset from which to go on
	End     int64    // the partition's stable end; End - Next is the lag
	Retried bool     // [Topic.Fetch] failed at first, so anything may have befallen the topic
}

// Fetch returns the next records of a partition, from offset on. If there are
// none it waits up to maxWait for the first to arrive. An offset outside the
// partition gives an *OffsetError. All partitions may be followed at once, so each gets a share of a fetch's size.
func (t *Topic) Fetch(ctx context.Context, partition int, offset int64, maxWait time.Duration) (Fetched, error) {
	maxWait = min(max(maxWait, 0), math.MaxInt32*time.Millisecond)
	attempts := 0
	batch, err := retry(ctx, t, maxWait, func(ctx context.Context) (Fetched, error) {
		attempts++
		count, err := t.partitions(ctx)
		if err != nil {
			return Fetched{}, err
		}
		return t.fetch(ctx, partition, offset, maxWait, fetchBytes/int32(min(max(count, 1), maxShares)))
	})
	batch.Retried = attempts > 1
	return batch, err
}

// Read passes to visit, in order, the batches that cover a span of a partition.
// The last one's Next is span.End. An error from visit ends it, and is returned as it is.
func (t *Topic) Read(ctx context.Context, partition int, span Span, visit func(Fetched) error) error {
	if span.Start > span.End {
		return fmt.Errorf("%v: %w", t, &OffsetError{Partition: partition, Offset: span.Start, Span: Span{End: span.End}})
	}
	for span.Start < span.End {
		batch, err := retry(ctx, t, readWait, func(ctx context.Context) (Fetched, error) { return t.advance(ctx, partition, span) })
		if err != nil {
			return err
		}
		if err := visit(batch); err != nil {
			return err
		}
		span.Start = batch.Next
	}
	return nil
}

// ReadRemaining is [Topic.Read] for a reader that can do without the records
// deleted under it, as those are that compaction has replaced.
func (t *Topic) ReadRemaining(ctx context.Context, partition int, span Span, visit func(Fetched) error) error {
	for {
		err := t.Read(ctx, partition, span, visit)
		loss := Loss(err)
		if loss == nil {
			return err
		}
		span.Start = min(loss.Span.Start, span.End)
	}
}

// advance fetches the beginning of a span, and fails unless that makes progress.
func (t *Topic) advance(ctx context.Context, partition int, span Span) (Fetched, error) {
	batch, err := t.fetch(ctx, partition, span.Start, readWait, fetchBytes)
	switch {
	case err != nil:
		return Fetched{}, err
	case batch.Next > span.Start:
		return batch.before(span.End), nil
	}
	return Fetched{}, t.explainMissing(ctx, partition, span.End)
}

func (b Fetched) before(end int64) Fetched {
	kept := sort.Search(len(b.Records), func(i int) bool { return b.Records[i].Offset >= end })
	return Fetched{Records: b.Records[:kept], Next: min(b.Next, end), End: b.End}
}

func (t *Topic) fetch(ctx context.Context, partition int, offset int64, maxWait time.Duration, maxBytes int32) (Fetched, error) {
	answer, appended, err := t.fetchPartition(ctx, partition, offset, maxWait, maxBytes)
	if errors.Is(err, kafka.OffsetOutOfRange) {
		return Fetched{}, t.explainMissing(ctx, partition, offset)
	}
	if err != nil {
		return Fetched{}, err
	}
	batch, err := committed(answer, offset)
	appended.stamp(batch.Records)
	return batch, err
}

// explainMissing says why the broker would not serve an offset.
func (t *Topic) explainMissing(ctx context.Context, partition int, offset int64) error {
	span, err := t.span(ctx, partition)
	switch {
	case err != nil:
		return err
	case offset < span.Start || offset > span.End:
		return &OffsetError{Partition: partition, Offset: offset, Span: span}
	}
	return fmt.Errorf("partition %d reaches offset %d, but the broker did not serve it", partition, offset)
}

func (t *Topic) fetchPartition(ctx context.Context, partition int, offset int64, maxWait time.Duration, maxBytes int32) (*fetch.ResponsePartition, appendTimes, error) {
	if err := t.checkPartition(ctx, partition); err != nil {
		return nil, nil, err
	}
	response, err := roundTrip[*timedResponse](ctx, t, &timedFetch{Request: t.fetchRequest(partition, offset, maxWait, maxBytes)})
	switch {
	case err != nil:
		return nil, nil, err
	case response.ErrorCode != 0:
		return nil, nil, codeError(response.ErrorCode)
	case len(response.Topics) > 0 && len(response.Topics[0].Partitions) > 0:
		answer := &response.Topics[0].Partitions[0]
		return answer, response.appended, codeError(answer.ErrorCode)
	case response.ThrottleTimeMs > 0:
		return nil, nil, throttled(time.Duration(response.ThrottleTimeMs) * time.Millisecond)
	}
	return nil, nil, errNoAnswer
}

func (t *Topic) fetchRequest(partition int, offset int64, maxWait time.Duration, maxBytes int32) *fetch.Request {
	return &fetch.Request{
		ReplicaID:      asConsumer,
		MaxWaitTime:    milliseconds(maxWait),
		MinBytes:       1,
		MaxBytes:       math.MaxInt32, // a response cut by this limit may lack its aborted transactions
		IsolationLevel: readCommitted,
		SessionEpoch:   -1, // no fetch session
		Topics: []fetch.RequestTopic{{
			Topic: t.address.Topic,
			Partitions: []fetch.RequestPartition{{
				Partition:          int32(partition),
				CurrentLeaderEpoch: anyEpoch,
				FetchOffset:        offset,
				LogStartOffset:     -1,
				PartitionMaxBytes:  maxBytes,
			}},
		}},
	}
}
