package broker

import (
	"bytes"
	"context"
	"math"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/produce"
	"github.com/segmentio/kafka-go/protocol/rawproduce"
)

const (
	// batchBytes stays below a broker's default limit of 1 MiB, even if nothing compresses.
	batchBytes     = 900 << 10
	recordOverhead = 32
	// largestMessage stays below the request size at which a broker hangs up without saying why.
	largestMessage = 64 << 20
	// smallestCompressed is the size below which zstd costs more than it saves.
	smallestCompressed = 1 << 10
	// replicationTime is how long the leader may wait for its replicas.
	replicationTime = requestTimeout - 5*time.Second
)

// produceAll sends one batch at a time, which keeps the order through retries.
// It returns the messages that were too large.
func (t *Topic) produceAll(ctx context.Context, partition int, messages []Message) (refused []Message, err error) {
	p, err := t.takeProducer(ctx, partition)
	if err != nil {
		return nil, err
	}
	defer p.release()
	for limit := batchBytes; len(messages) > 0; {
		batch, size := firstBatch(messages, limit)
		fitted, err := p.produce(ctx, batch, size)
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
func (p *producer) produce(ctx context.Context, batch []Message, size int) (fitted bool, err error) {
	if size > largestMessage {
		return false, nil
	}
	encoded, err := encode(batch, size)
	if err != nil {
		return false, err
	}
	pause, err := retry(ctx, p.topic, 0, func(ctx context.Context) (time.Duration, error) { return p.send(ctx, encoded) })
	if err != nil {
		p.abandon()
		if isAny(err, kafka.MessageSizeTooLarge, kafka.RecordListTooLarge) {
			return false, nil
		}
		return false, err
	}
	p.sequence = (p.sequence + int32(len(batch))) & math.MaxInt32
	_ = sleep(ctx, pause) // the batch is written, even if ctx ends
	return true, nil
}

// send returns how long a quota wants the next batch to wait.
func (p *producer) send(ctx context.Context, batch []byte) (time.Duration, error) {
	if err := p.topic.checkPartition(ctx, p.partition); err != nil {
		return 0, err
	} else if err := p.identify(ctx); err != nil {
		return 0, err
	}
	response, err := roundTrip[*produce.Response](ctx, p.topic, &rawproduce.Request{
		Acks: int16(kafka.RequireAll), Timeout: milliseconds(replicationTime),
		Topics: []rawproduce.RequestTopic{{
			Topic:      p.topic.address.Topic,
			Partitions: []rawproduce.RequestPartition{{Partition: int32(p.partition), RecordSet: protocol.RawRecordSet{Reader: p.sign(batch)}}},
		}},
	})
	if err != nil {
		return 0, err
	} else if len(response.Topics) == 0 || len(response.Topics[0].Partitions) == 0 {
		return 0, errNoAnswer
	}
	return time.Duration(response.ThrottleTimeMs) * time.Millisecond, p.outcome(codeError(response.Topics[0].Partitions[0].ErrorCode))
}

// encode returns one batch as a broker stores it.
func encode(batch []Message, size int) ([]byte, error) {
	records := make([]kafka.Record, len(batch))
	for i, m := range batch {
		records[i] = kafka.Record{Time: m.Time, Key: kafka.NewBytes(m.Key), Value: kafka.NewBytes(m.Value), Headers: m.Headers}
	}
	set := protocol.RecordSet{Version: batchVersion, Records: kafka.NewRecordReader(records...)}
	if size >= smallestCompressed {
		set.Attributes = protocol.Zstd
	}
	var encoded bytes.Buffer
	_, err := set.WriteTo(&encoded)
	encoded.Next(sizeBytes)
	return encoded.Bytes(), err
}
