// Package kafka keeps a table in a compacted topic: a JSON row under each word's
// key. docs/kafka.md describes the records.
package kafka

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"wordburst/internal/broker"
	"wordburst/sink"
)

// Header marks the records that are a Sink's own. Its value is "row" or "end".
const Header = "wordburst-table"

// ErrForeign means that a topic holds records that no Sink wrote.
var ErrForeign = errors.New("the topic holds records that are not a wordburst table's")

// A Sink makes a topic hold each table that it is given, and sends only what
// differs from the last. Use it on one goroutine. Writers may take turns at a topic.
type Sink struct {
	topic    *broker.Topic
	held     rows  // nil while unknown
	revision int64 // of the topic, when it held them
	// unsettled are the rows of a write that failed. They may yet arrive, so they are sent again whatever the topic shows.
	unsettled []broker.Message
}

// New does not connect, and leaves it to the caller to close the topic.
func New(topic *broker.Topic) *Sink { return &Sink{topic: topic} }

// Check reports what would stop a write, and changes nothing.
func (s *Sink) Check(ctx context.Context) error {
	if exists, err := s.topic.Exists(ctx); !exists {
		return err
	} else if _, err := s.readBack(ctx); err != nil {
		return err
	}
	s.warnOfRetention(ctx)
	return nil
}

// warnOfRetention does without the right to read the topic's settings.
func (s *Sink) warnOfRetention(ctx context.Context) {
	if policy, err := s.topic.CleanupPolicy(ctx); err == nil && policy != "compact" {
		s.topic.Logger().Warn("retention may delete rows between one write and the next: set the topic's cleanup.policy to compact", "cleanup.policy", policy)
	}
}

// Prepare implements [sink.Sink]. It creates the topic if that is missing.
func (s *Sink) Prepare(ctx context.Context, result sink.Result) (sink.Pending, error) {
	next, err := encodeRows(result.Table)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", s.topic, err)
	} else if err := s.recall(ctx); err != nil {
		return nil, err
	}
	return sink.Deferred(func() error { return s.replace(ctx, next, result) }), nil
}

func (s *Sink) recall(ctx context.Context) error {
	if _, err := s.topic.Create(ctx, broker.Layout{Compacted: true}); err != nil {
		return err
	}
	spans, err := s.topic.Spans(ctx)
	if err == nil && (s.held == nil || revisionOf(spans) != s.revision) {
		s.held, err = s.readBack(ctx)
		s.revision = revisionOf(spans)
	}
	return err
}

// revisionOf rises by one for each record that is written, or that retention deletes.
func revisionOf(spans []broker.Span) (revision int64) {
	for _, span := range spans {
		revision += span.Start + span.End
	}
	return revision
}

func (s *Sink) readBack(ctx context.Context) (rows, error) {
	latest, err := s.topic.LatestChecked(ctx, s.refuseForeign)
	if err != nil {
		return nil, err
	}
	held := rows{}
	for key, record := range latest {
		held[key] = record.Value
	}
	delete(held, EndKey)
	return held, nil
}

// refuseForeign lets any tombstone pass, as there is nothing in it to lose.
func (s *Sink) refuseForeign(record broker.Record) error {
	if _, ours := record.Header(Header); ours || record.Value == nil {
		return nil
	}
	return fmt.Errorf("%v: %w, and writing one could delete them: give -o a new or empty topic", s.topic, ErrForeign)
}

func (s *Sink) replace(ctx context.Context, next rows, result sink.Result) error {
	for _, row := range s.unsettled {
		s.held[string(row.Key)] = []byte("unknown")
	}
	changed, removed := s.held.changesTo(next)
	s.held, s.unsettled = nil, slices.Concat(changed, removed) // a write that fails may have sent any part
	if err := s.topic.Write(ctx, s.unsettled...); err != nil {
		return err
	}
	s.held, s.unsettled, s.revision = next, nil, s.revision+int64(len(changed)+len(removed))
	return s.end(ctx, newMarker(result, len(changed), len(removed)))
}

// end marks every partition, since nothing orders one against another.
func (s *Sink) end(ctx context.Context, m marker) error {
	count, err := s.topic.Partitions(ctx)
	for partition := 0; partition < count && err == nil; partition++ {
		err = s.topic.WritePartition(ctx, partition, m.message())
		s.revision++
	}
	return err
}
