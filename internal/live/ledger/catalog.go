package ledger

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"wordburst/internal/broker"
)

const (
	catalogPartition = 0
	formatVersion    = 1
)

// An entry is a record of the catalog. It holds one of the four kinds.
type entry struct {
	Version  int       `json:"wordburst_ledger"`
	Settings *Settings `json:"charter,omitempty"`
	Begun    *Manifest `json:"begun,omitempty"`
	Manifest *Manifest `json:"manifest,omitempty"`
	Report   *Report   `json:"report,omitempty"`

	key    string
	offset int64
}

// Refresh reads the catalog until there is no more: compaction may drop a record
// for the sake of one written since the reading began.
func (l *Ledger) Refresh(ctx context.Context) error {
	select {
	case l.reading <- struct{}{}:
		defer func() { <-l.reading }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for {
		span, err := l.topic.Span(ctx, catalogPartition)
		span.Start = max(span.Start, l.next)
		if err != nil || span.Start == span.End {
			return err
		} else if err := l.topic.ReadRemaining(ctx, catalogPartition, span, l.apply); err != nil {
			return err
		}
	}
}

func (l *Ledger) apply(batch broker.Fetched) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, record := range batch.Records {
		if record.Value == nil {
			delete(l.catalog, string(record.Key))
		} else if e, err := parseEntry(record); err != nil {
			return fmt.Errorf("%v: %w", l, err)
		} else {
			l.catalog[e.key] = e
		}
	}
	l.next = batch.Next
	return nil
}

func parseEntry(record broker.Record) (entry, error) {
	e := entry{key: string(record.Key), offset: record.Offset}
	if err := json.Unmarshal(record.Value, &e); e.Version > formatVersion {
		return e, fmt.Errorf("a newer wordburst has written to it (format %d; this one reads up to %d): upgrade to read it", e.Version, formatVersion)
	} else if err != nil || e.Version < 1 {
		return e, fmt.Errorf("the record at offset %d is not wordburst's: give --group another name", record.Offset)
	}
	return e, nil
}

// entries returns those that match, in the order in which they were written.
func (l *Ledger) entries(match func(entry) bool) (found []entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range l.catalog {
		if match(e) {
			found = append(found, e)
		}
	}
	slices.SortFunc(found, func(a, b entry) int { return cmp.Compare(a.offset, b.offset) })
	return found
}

func (l *Ledger) enter(ctx context.Context, entries ...entry) error {
	var messages []broker.Message
	for _, e := range entries {
		e.Version = formatVersion
		value, err := json.Marshal(e)
		if err != nil {
			return err
		}
		messages = append(messages, broker.Message{Key: []byte(e.key), Value: value})
	}
	return l.topic.WritePartition(ctx, catalogPartition, messages...)
}

func (l *Ledger) erase(ctx context.Context, partition int, keys ...string) error {
	tombstones := make([]broker.Message, len(keys))
	for i, key := range keys {
		tombstones[i].Key = []byte(key)
	}
	return l.topic.WritePartition(ctx, partition, tombstones...)
}
