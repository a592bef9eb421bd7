package ledger

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"wordburst/internal/broker"
)

// Load returns the furthest checkpoint of a lane that has all its pieces, or nil if there is none.
func (l *Ledger) Load(ctx context.Context, lane int) (*Manifest, []byte, error) {
	for m := l.Newest(lane); m != nil; m = l.Newest(lane) {
		if content, whole, err := l.gather(ctx, m); whole || err != nil {
			return m, content, err
		} else if err := l.passOver(ctx, m); err != nil {
			return nil, nil, err
		}
	}
	return nil, nil, nil
}

// passOver forgets a checkpoint that lacks pieces, as one does that a newer has just cleared.
func (l *Ledger) passOver(ctx context.Context, m *Manifest) error {
	if err := l.Refresh(ctx); err != nil {
		return err
	} else if l.Newest(m.Lane) == m {
		l.topic.Logger().Warn("a checkpoint has lost pieces, and is passed over", "partition", m.Lane, "offset", m.Offset)
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.catalog, m.key())
	}
	return nil
}

var errWhole = errors.New("all pieces are found")

// gather reads on past the manifest's own pieces, since compaction may have kept only a later writer's copies.
func (l *Ledger) gather(ctx context.Context, m *Manifest) (content []byte, whole bool, err error) {
	span, err := l.topic.Span(ctx, m.Partition)
	span.Start = max(span.Start, m.From)
	if err != nil || span.Start >= span.End {
		return nil, false, err
	}
	a := assembly{m.pieceKeys(), make([][]byte, max(0, m.Pieces))}
	if err := l.topic.ReadRemaining(ctx, m.Partition, span, a.place); !errors.Is(err, errWhole) {
		return nil, false, err
	}
	return bytes.Join(a.pieces, nil), true, nil
}

// An assembly collects the pieces of one checkpoint.
type assembly struct {
	keys   []string
	pieces [][]byte
}

func (a assembly) place(batch broker.Fetched) error {
	for _, record := range batch.Records {
		if i := slices.Index(a.keys, string(record.Key)); i >= 0 && record.Value != nil {
			a.pieces[i] = record.Value
		}
	}
	if slices.ContainsFunc(a.pieces, func(piece []byte) bool { return piece == nil }) {
		return nil
	}
	return errWhole
}
