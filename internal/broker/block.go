package broker

import (
	"errors"
	"io"

	"github.com/segmentio/kafka-go/protocol"
)

// copyOut moves records out of kafka-go's pooled pages, into one block of the given size.
func copyOut(pooled []protocol.Record, size int) ([]Record, error) {
	records := make([]Record, len(pooled))
	free := make(block, size)
	for i := range pooled {
		from := &pooled[i]
		key, keyErr := free.take(from.Key)
		value, valueErr := free.take(from.Value)
		if err := errors.Join(keyErr, valueErr); err != nil {
			return nil, err
		}
		records[i] = Record{Offset: from.Offset, Time: from.Time.UTC(), Key: key, Value: value, Headers: from.Headers}
		release(from)
	}
	return records, nil
}

// A block is the unused rest of one allocation.
type block []byte

// take copies source to the front of the block. It keeps nil apart from empty.
func (b *block) take(source protocol.Bytes) ([]byte, error) {
	if source == nil {
		return nil, nil
	}
	n := source.Len()
	taken := (*b)[:n:n]
	*b = (*b)[n:]
	_, err := io.ReadFull(source, taken)
	return taken, err
}

func length(b protocol.Bytes) int {
	if b == nil {
		return 0
	}
	return b.Len()
}

// release returns a record's pages to their pool.
func release(record *protocol.Record) {
	if record.Key != nil {
		record.Key.Close()
	}
	if record.Value != nil {
		record.Value.Close()
	}
}
