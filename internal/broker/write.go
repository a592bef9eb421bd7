package broker

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"golang.org/x/sync/errgroup"
)

// parallelWrites bounds the connections and compressors that one Write uses.
const parallelWrites = 8

// A Header is a name and a value that travel beside a message.
type Header = protocol.Header

// A Message is a record to write. A nil Value is a tombstone.
type Message struct {
	Key, Value []byte
	Headers    []Header
	// Time is now if zero. Retention counts from it, so a broker may delete an old date at once.
	Time time.Time
}

// Write sends each message to the partition that Java's producer would choose
// for its key, or to any if the key is nil, and returns when all in-sync replicas
// have acknowledged them all. It never lingers, so pass many at once for speed.
//
// Each partition gets its messages in order, and the broker drops what a retry
// repeats. After a *TooLargeError all messages but those it lists are written.
// After any other error some may be, even later, but never after this Topic's
// next write to their partition.
func (t *Topic) Write(ctx context.Context, messages ...Message) error {
	count, err := t.Partitions(ctx)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelWrites)
	refused := make([][]Message, count)
	for partition, share := range deal(messages, count) {
		group.Go(func() (err error) {
			refused[partition], err = t.produceAll(ctx, partition, share)
			return err
		})
	}
	err = group.Wait()
	return t.writeError(slices.Concat(refused...), err)
}

// WritePartition is Write to the given partition, whatever the keys.
func (t *Topic) WritePartition(ctx context.Context, partition int, messages ...Message) error {
	return t.writeError(t.produceAll(ctx, partition, messages))
}

func (t *Topic) writeError(refused []Message, err error) error {
	if err == nil && len(refused) > 0 {
		return fmt.Errorf("%v: %w", t, &TooLargeError{Messages: refused})
	}
	return err
}

// deal shares messages out among count partitions by their keys.
func deal(messages []Message, count int) map[int][]Message {
	partitions := make([]int, count)
	for i := range partitions {
		partitions[i] = i
	}
	shares := map[int][]Message{}
	for _, message := range messages {
		partition := kafka.Murmur2Balancer{}.Balance(kafka.Message{Key: message.Key}, partitions...)
		shares[partition] = append(shares[partition], message)
	}
	return shares
}

func (m Message) size() int {
	size := len(m.Key) + len(m.Value)
	for _, header := range m.Headers {
		size += len(header.Key) + len(header.Value)
	}
	return size
}
