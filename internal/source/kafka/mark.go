package kafka

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"

	"wordburst/internal/broker"
	"wordburst/source"
)

var errReplaced = errors.New("a record differs from the one read before, so this is another topic of the same name")

// A mark identifies one record, and so its topic: one that was recreated may have
// grown past the saved offsets, which then look right. The zero mark is none.
type mark struct {
	Offset   int64  `json:"offset"`
	Checksum uint32 `json:"crc32"`
}

func markOf(record source.Record) mark {
	return mark{Offset: record.Offset, Checksum: crc32.ChecksumIEEE(record.Data)}
}

func markOfRecord(topic *broker.Topic, partition int, record broker.Record) mark {
	return markOf(NewConverter(topic.Address(), "").Convert(partition, record))
}

func fetchMark(ctx context.Context, topic *broker.Topic, partition int, offset int64) (mark, error) {
	record, err := topic.RecordAt(ctx, partition, offset)
	if record == nil {
		return mark{}, err
	}
	return markOfRecord(topic, partition, *record), nil
}

// check rereads the record. One that retention or compaction has removed proves nothing.
func (m mark) check(ctx context.Context, topic *broker.Topic, partition int) error {
	if m == (mark{}) {
		return nil
	}
	record, err := topic.RecordAt(ctx, partition, m.Offset)
	if record == nil || markOfRecord(topic, partition, *record) == m || m.hasProducersTime(ctx, topic, partition, *record) {
		return err
	}
	return fmt.Errorf("%v, partition %d, offset %d: %w", topic, partition, m.Offset, errReplaced)
}

// hasProducersTime reports whether the mark may be of this record under LogAppendTime, but
// with its producer's time, as the first release stored them. Compaction overwrites that time.
func (m mark) hasProducersTime(ctx context.Context, topic *broker.Topic, partition int, record broker.Record) bool {
	if record.Created.IsZero() {
		return false
	} else if record.Created.Equal(record.Time) {
		policy, _ := topic.CleanupPolicy(ctx) // not every reader may ask
		return policy != "delete"
	}
	record.Time = record.Created
	return markOfRecord(topic, partition, record) == m
}
