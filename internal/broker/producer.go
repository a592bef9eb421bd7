package broker

import (
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/initproducerid"
)

// anonymous is the id, epoch and sequence of a batch that is not idempotent.
const anonymous = -1

var errForgotten = errors.New("the broker has lost track of this producer")

// A producer numbers the batches of one partition, so that the broker stores each once and in order.
type producer struct {
	topic     *Topic
	partition int
	turn      chan struct{} // held through a write

	identified bool
	id         int64
	epoch      int16
	sequence   int32
}

func (t *Topic) takeProducer(ctx context.Context, partition int) (*producer, error) {
	stored, _ := t.producers.LoadOrStore(partition, &producer{topic: t, partition: partition, turn: make(chan struct{}, 1)})
	p := stored.(*producer)
	select {
	case p.turn <- struct{}{}:
		return p, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *producer) release() { <-p.turn }

func (p *producer) identify(ctx context.Context) error {
	if p.identified {
		return nil
	}
	request := &initproducerid.Request{ProducerID: anonymous, ProducerEpoch: anonymous}
	response, err := roundTrip[*initproducerid.Response](ctx, p.topic, direct{request, anyBroker})
	if err != nil {
		return err
	}
	p.id, p.epoch, p.sequence = response.ProducerID, response.ProducerEpoch, 0
	err = codeError(response.ErrorCode)
	if errors.Is(err, kafka.ClusterAuthorizationFailed) { // before Kafka 2.8, the right to write is not enough
		p.id, err = anonymous, nil
	}
	p.identified = err == nil
	return err
}

// sign returns a copy, as an earlier attempt may still be reading its own.
func (p *producer) sign(batch []byte) io.Reader {
	sized := slices.Concat(wire.AppendUint32(nil, uint32(len(batch))), batch)
	if p.id != anonymous {
		signed := sized[sizeBytes:]
		wire.PutUint64(signed[producerAt:], uint64(p.id))
		wire.PutUint16(signed[epochAt:], uint16(p.epoch))
		wire.PutUint32(signed[sequenceAt:], uint32(p.sequence))
		wire.PutUint32(signed[checksumAt:], crc32.Checksum(signed[attributesAt:], castagnoli))
	}
	return bytes.NewReader(sized)
}

// outcome settles the answers that concern the numbering.
func (p *producer) outcome(err error) error {
	switch {
	case errors.Is(err, kafka.DuplicateSequenceNumber):
		return nil
	case isAny(err, kafka.OutOfOrderSequenceNumber, kafka.UnknownProducerId, kafka.InvalidProducerEpoch, kafka.InvalidProducerIDMapping):
		p.identified = false
		return errForgotten
	}
	return err
}

// abandon begins a new epoch. Once the broker has a batch of that, it refuses one of the last that is still on its way.
func (p *producer) abandon() {
	p.epoch, p.sequence = p.epoch+1, 0
	if p.epoch == math.MaxInt16 {
		p.identified = false
	}
}
