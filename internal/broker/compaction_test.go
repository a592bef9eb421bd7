package broker_test

import (
	"encoding/binary"
	"hash/crc32"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

// A remnant is what compaction left of the batch from first to last: a record for each of its first few offsets.
type remnant struct {
	first, last int64
	values      []string
	zstd        bool
}

func TestBatchesThinnedByCompaction(t *testing.T) {
	t.Parallel()
	ab := []string{"a", "b"}
	for name, log := range map[string][]remnant{
		"two empty in a row":      {{0, 0, ab[:1], false}, {1, 3, nil, false}, {4, 6, nil, false}, {7, 7, ab[1:], false}},
		"empty at the head":       {{0, 3, nil, false}, {4, 5, ab, false}},
		"empty at the tail":       {{0, 1, ab, false}, {2, 5, nil, false}},
		"last records gone":       {{0, 5, ab, false}},
		"last records gone, zstd": {{0, 5, ab, true}},
	} {
		t.Run(name, func(t *testing.T) {
			b := brokertest.StartFake(t)
			end := serveLog(t, b, log)
			equal(t, "records", text(readSpan(t, open(t, b.CreateTopic(1, nil)), 0, broker.Span{End: end})), "a b")
		})
	}
}

// serveLog answers every fetch from log, and returns the offset at which it ends.
func serveLog(t *testing.T, b *brokertest.Broker, log []remnant) int64 {
	end := log[len(log)-1].last + 1
	var encoded [][]byte
	for _, batch := range log {
		encoded = append(encoded, batch.encode(t))
	}
	b.Fake.ControlKey(kmsg.Fetch.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		b.Fake.KeepControl()
		asked := request.(*kmsg.FetchRequest).Topics[0]
		answer := kmsg.FetchResponseTopicPartition{HighWatermark: end, LastStableOffset: end}
		for i, batch := range log {
			if batch.last >= asked.Partitions[0].FetchOffset {
				answer.RecordBatches = append(answer.RecordBatches, encoded[i]...)
			}
		}
		response := request.ResponseKind().(*kmsg.FetchResponse)
		response.Topics = []kmsg.FetchResponseTopic{{Topic: asked.Topic, Partitions: []kmsg.FetchResponseTopicPartition{answer}}}
		return response, nil, true
	})
	return end
}

func (r remnant) encode(t *testing.T) []byte {
	const lengthAt, epochAt, checksumAt, attributesAt, zstdCodec = 8, 12, 17, 21, 4
	batch := kmsg.RecordBatch{
		FirstOffset: r.first, Magic: 2, LastOffsetDelta: int32(r.last - r.first),
		ProducerID: -1, NumRecords: int32(len(r.values)), Records: r.records(),
	}
	if r.zstd {
		encoder, err := zstd.NewWriter(nil)
		must(t, err)
		batch.Attributes, batch.Records = zstdCodec, encoder.EncodeAll(batch.Records, nil)
	}
	raw := batch.AppendTo(nil)
	binary.BigEndian.PutUint32(raw[lengthAt:], uint32(len(raw)-epochAt))
	binary.BigEndian.PutUint32(raw[checksumAt:], crc32.Checksum(raw[attributesAt:], crc32.MakeTable(crc32.Castagnoli)))
	return raw
}

func (r remnant) records() (raw []byte) {
	for i, value := range r.values {
		record := kmsg.Record{OffsetDelta: int32(i), Value: []byte(value)}
		record.Length = int32(len(record.AppendTo(nil)) - 1)
		raw = record.AppendTo(raw)
	}
	return raw
}

func latest(t *testing.T, topic *broker.Topic) map[string]string {
	t.Helper()
	records, err := topic.Latest(t.Context())
	must(t, err)
	table := map[string]string{}
	for key, record := range records {
		table[key] = string(record.Value)
	}
	return table
}

func TestLatestIsTheSameAfterCompaction(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := open(t, b.CreateTopic(2, map[string]string{"cleanup.policy": "compact"}))
	for _, messages := range [][]broker.Message{
		{keyed("kept", "1"), keyed("changed", "1"), keyed("gone", "1"), keyed("back", "1")},
		{keyed("changed", "2"), tombstone("gone"), tombstone("back"), keyed("empty", "")},
		{keyed("changed", "3"), keyed("back", "3")},
	} {
		must(t, topic.Write(t.Context(), messages...))
	}
	want := map[string]string{"kept": "1", "changed": "3", "back": "3", "empty": ""}
	equal(t, "before", latest(t, topic), want)
	b.Fake.Compact()
	equal(t, "after", latest(t, topic), want)
	equal(t, "compacted", len(readAll(t, topic, 0))+len(readAll(t, topic, 1)) < 10, true)
}

func TestLatestOfKeyInTwoPartitions(t *testing.T) {
	t.Parallel()
	b := brokertest.Start(t)
	address := b.CreateTopic(2, nil)
	earlier := func(m broker.Message) broker.Message { m.Time = time.Now().Add(-time.Minute); return m }
	b.Produce(address, 0, keyed("a", "new"), earlier(keyed("b", "old")), tombstone("c"))
	b.Produce(address, 1, earlier(keyed("a", "old")), keyed("b", "new"), earlier(keyed("c", "old")))
	equal(t, "table", latest(t, open(t, address)), map[string]string{"a": "new", "b": "new"})
}
