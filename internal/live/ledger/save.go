package ledger

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"wordburst/internal/broker"
)

// Save stores a lane's checkpoint at an offset, unless there is one as far on, and clears those behind it.
func (l *Ledger) Save(ctx context.Context, lane int, offset int64, write func(io.Writer) error) error {
	if newest := l.Newest(lane); newest != nil && newest.Offset >= offset {
		return nil
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	m, err := l.describe(ctx, lane, offset, content.Bytes())
	if err != nil {
		return err
	} else if err := l.store(ctx, m, content.Bytes()); err != nil {
		return err
	}
	return l.clearBehind(ctx, m)
}

func (l *Ledger) describe(ctx context.Context, lane int, offset int64, content []byte) (*Manifest, error) {
	partition, err := l.shelf(ctx, lane)
	if err != nil {
		return nil, err
	}
	span, err := l.topic.Span(ctx, partition)
	return &Manifest{
		Lane: lane, Offset: offset, Digest: fmt.Sprintf("%016x", xxhash.Sum64(content)), Time: time.Now().UTC(),
		Pieces: (len(content) + pieceBytes - 1) / pieceBytes, Partition: partition, From: span.End,
	}, err
}

// store announces the pieces first, so that they can be cleared if it dies among them.
func (l *Ledger) store(ctx context.Context, m *Manifest, content []byte) error {
	var pieces []broker.Message
	keys := m.pieceKeys()
	for piece := range slices.Chunk(content, pieceBytes) {
		pieces = append(pieces, broker.Message{Key: []byte(keys[len(pieces)]), Value: piece})
	}
	if err := l.enter(ctx, entry{key: m.begunKey(), Begun: m}); err != nil {
		return err
	} else if err := l.topic.WritePartition(ctx, m.Partition, pieces...); err != nil {
		return err
	} else if err := l.enter(ctx, entry{key: m.key(), Manifest: m}); err != nil {
		return err
	}
	return l.Refresh(ctx)
}

// clearBehind erases the catalog's entries last, so that the next writer can finish what a kill cut short.
func (l *Ledger) clearBehind(ctx context.Context, own *Manifest) error {
	var entryKeys []string
	pieceKeys := map[int][]string{}
	for _, e := range l.entries(func(e entry) bool { return e.Begun != nil || e.Manifest != nil }) {
		if m := cmp.Or(e.Begun, e.Manifest); m.Lane == own.Lane && m.Offset < own.Offset {
			entryKeys, pieceKeys[m.Partition] = append(entryKeys, e.key), append(pieceKeys[m.Partition], m.pieceKeys()...)
		}
	}
	for partition, keys := range pieceKeys {
		if err := l.erase(ctx, partition, slices.Compact(slices.Sorted(slices.Values(keys)))...); err != nil {
			return err
		}
	}
	return l.erase(ctx, catalogPartition, entryKeys...)
}
