package broker

import (
	"context"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/listoffsets"
	"github.com/segmentio/kafka-go/protocol/metadata"
)

// The protocol's special values.
const (
	readCommitted = int8(kafka.ReadCommitted)
	asConsumer    = -1 // in place of a replica's id
	anyEpoch      = -1
)

// partitionsPoll is short, as the transport answers from its cache.
const partitionsPoll = time.Second

// A Span is the offsets that can be read from a partition.
type Span struct {
	Start int64 // the first that retention has kept
	End   int64 // the last stable offset: every transaction below it is decided
}

// Partitions returns the number of partitions, which are numbered from 0.
// It sees added ones within a few seconds, and never creates the topic.
func (t *Topic) Partitions(ctx context.Context) (int, error) {
	return retry(ctx, t, 0, t.partitions)
}

// AwaitPartitions returns the number of partitions once that is above known.
func (t *Topic) AwaitPartitions(ctx context.Context, known int) (count int, err error) {
	for err == nil && count <= known {
		err = sleep(ctx, partitionsPoll)
		if err == nil {
			count, err = t.Partitions(ctx)
		}
	}
	return count, err
}

// Spans returns what each partition holds now, indexed by partition.
func (t *Topic) Spans(ctx context.Context) ([]Span, error) {
	return perPartition(ctx, t, t.span)
}

// Span returns what one partition holds now.
func (t *Topic) Span(ctx context.Context, partition int) (Span, error) {
	return retry(ctx, t, 0, func(ctx context.Context) (Span, error) { return t.span(ctx, partition) })
}

// OffsetsAt returns, indexed by partition, the offset of the first record whose
// time is at or after when, or the partition's stable end if there is none.
func (t *Topic) OffsetsAt(ctx context.Context, when time.Time) ([]int64, error) {
	return perPartition(ctx, t, func(ctx context.Context, partition int) (int64, error) {
		// The end comes first, so that a record written in between is not skipped.
		end, err := t.listOffset(ctx, partition, kafka.LastOffset)
		if err != nil {
			return 0, err
		}
		offset, err := t.listOffset(ctx, partition, max(when.UnixMilli(), 0))
		if offset < 0 {
			return end, err
		}
		return min(offset, end), err
	})
}

func perPartition[T any](ctx context.Context, t *Topic, ask func(context.Context, int) (T, error)) ([]T, error) {
	count, err := t.Partitions(ctx)
	if err != nil {
		return nil, err
	}
	results := make([]T, count)
	for partition := range results {
		results[partition], err = retry(ctx, t, 0, func(ctx context.Context) (T, error) { return ask(ctx, partition) })
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (t *Topic) partitions(ctx context.Context) (int, error) {
	response, err := roundTrip[*metadata.Response](ctx, t, &metadata.Request{TopicNames: []string{t.address.Topic}})
	if err != nil {
		return 0, err
	}
	t.remember(response.Brokers)
	topic := response.Topics[0] // the transport answers from its cache, once for each name
	if topic.ErrorCode == 0 && len(topic.Partitions) == 0 {
		return 0, kafka.LeaderNotAvailable
	} else if topic.ErrorCode == 0 {
		t.cluster.hasTopic.Store(true)
	}
	return len(topic.Partitions), codeError(topic.ErrorCode)
}

// checkPartition finds the real cause of what the transport would call a missing partition.
func (t *Topic) checkPartition(ctx context.Context, partition int) error {
	count, err := t.partitions(ctx)
	if err == nil && (partition < 0 || partition >= count) {
		return ErrNoPartition
	}
	return err
}

func (t *Topic) span(ctx context.Context, partition int) (Span, error) {
	start, err := t.listOffset(ctx, partition, kafka.FirstOffset)
	if err != nil {
		return Span{}, err
	}
	end, err := t.listOffset(ctx, partition, kafka.LastOffset)
	return Span{Start: start, End: end}, err
}

// listOffset asks about one partition, because the transport drops the cause when one of several fails.
func (t *Topic) listOffset(ctx context.Context, partition int, timestamp int64) (int64, error) {
	if err := t.checkPartition(ctx, partition); err != nil {
		return 0, err
	}
	response, err := roundTrip[*listoffsets.Response](ctx, t, t.offsetRequest(partition, timestamp))
	if err != nil {
		return 0, err
	}
	if len(response.Topics) == 0 || len(response.Topics[0].Partitions) == 0 {
		return 0, errNoAnswer
	}
	answer := response.Topics[0].Partitions[0]
	return answer.Offset, codeError(answer.ErrorCode)
}

func (t *Topic) offsetRequest(partition int, timestamp int64) *listoffsets.Request {
	return &listoffsets.Request{
		ReplicaID:      asConsumer,
		IsolationLevel: readCommitted,
		Topics: []listoffsets.RequestTopic{{
			Topic:      t.address.Topic,
			Partitions: []listoffsets.RequestPartition{{Partition: int32(partition), CurrentLeaderEpoch: anyEpoch, Timestamp: timestamp}},
		}},
	}
}
