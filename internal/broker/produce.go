package broker

import (
	"context"

	"github.com/segmentio/kafka-go"
)

const (
	// batchBytes stays below a broker's default limit of 1 MiB, even if nothing compresses.
	batchBytes     = 900 << 10
	recordOverhead = 32
	// largestMessage stays below the request size at which a broker hangs up without saying why.
	largestMessage = 64 << 20
	// smallestCompressed is the size below which zstd costs more than it saves.
	smallestCompressed = 1 << 10
)

// produceAll sends one batch at a time, which keeps the order through retries.
// It returns the messages that were too large.
func (t *Topic) produceAll(ctx context.Context, partition int, messages []Message) (refused []Message, err error) {
	for limit := batchBytes; len(messages) > 0; {
		batch, size := firstBatch(messages, limit)
		fitted, err := t.produce(ctx, partition, batch, size)
		switch {
		case err != nil:
			return nil, err
		case !fitted && len(batch) > 1: // only the broker knows the topic's limit
			limit = size / 2
			continue
		case !fitted:
			refused, limit = append(refused, batch...), batchBytes
		}
		messages = messages[len(batch):]
	}
	return refused, nil
}

// firstBatch returns as many messages as fit in limit, but at least one.
func firstBatch(messages []Message, limit int) (batch []Message, size int) {
	for i, message := range messages {
		grown := size + message.size() + recordOverhead
		if i > 0 && grown > limit {
			return messages[:i], size
		}
		size = grown
	}
	return messages, size
}

// produce writes a batch, unless it is too large.
func (t *Topic) produce(ctx context.Context, partition int, batch []Message, size int) (fitted bool, err error) {
	if size > largestMessage {
		return false, nil
	}
	return retry(ctx, t, 0, func(ctx context.Context) (bool, error) {
		err := t.send(ctx, t.produceRequest(partition, batch, size))
		if isAny(err, kafka.MessageSizeTooLarge, kafka.RecordListTooLarge) {
			return false, nil
		}
		return true, err
	})
}

func (t *Topic) send(ctx context.Context, request *kafka.ProduceRequest) error {
	if err := t.checkPartition(ctx, request.Partition); err != nil {
		return err
	}
	response, err := t.client.Produce(ctx, request)
	if err != nil {
		return err
	}
	return response.Error
}

func (t *Topic) produceRequest(partition int, batch []Message, size int) *kafka.ProduceRequest {
	records := make([]kafka.Record, len(batch))
	for i, m := range batch {
		records[i] = kafka.Record{Time: m.Time, Key: kafka.NewBytes(m.Key), Value: kafka.NewBytes(m.Value), Headers: m.Headers}
	}
	request := &kafka.ProduceRequest{
		Topic:        t.address.Topic,
		Partition:    partition,
		RequiredAcks: kafka.RequireAll,
		Records:      kafka.NewRecordReader(records...),
	}
	if size >= smallestCompressed {
		request.Compression = kafka.Zstd
	}
	return request
}
