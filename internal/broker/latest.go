package broker

import (
	"bytes"
	"context"
	"maps"
)

// Latest reads the whole topic, and returns the last record of each key, as
// compaction would leave them. Keys that end in a tombstone are left out, as
// are records with no key. Where a key lies in several partitions, as it may
// after partitions were added, the record with the later time wins.
func (t *Topic) Latest(ctx context.Context) (map[string]Record, error) {
	return t.LatestChecked(ctx, func(Record) error { return nil })
}

// LatestChecked is Latest, but shows check every record and stops at its first error.
func (t *Topic) LatestChecked(ctx context.Context, check func(Record) error) (map[string]Record, error) {
	spans, err := t.Spans(ctx)
	if err != nil {
		return nil, err
	}
	latest := table{}
	for partition, span := range spans {
		own := table{}
		if err := t.ReadRemaining(ctx, partition, span, func(batch Fetched) error { return own.apply(batch, check) }); err != nil {
			return nil, err
		}
		latest.merge(own)
	}
	maps.DeleteFunc(latest, func(_ string, record Record) bool { return record.Value == nil })
	return latest, nil
}

type table map[string]Record

// apply clones what it keeps, or one surviving record would hold its whole batch in memory.
func (t table) apply(batch Fetched, check func(Record) error) error {
	for _, record := range batch.Records {
		if err := check(record); err != nil {
			return err
		} else if record.Key != nil {
			record.Key, record.Value = bytes.Clone(record.Key), bytes.Clone(record.Value)
			t[string(record.Key)] = record
		}
	}
	return nil
}

func (t table) merge(other table) {
	for key, record := range other {
		if held, ok := t[key]; !ok || !record.Time.Before(held.Time) {
			t[key] = record
		}
	}
}
