package pipeline

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"slices"

	"wordburst/internal/spill"
	"wordburst/source"
)

// A Recording is a source that can be read only once, such as a pipe, with a copy
// of its records in a temporary file. Close it after use.
type Recording struct {
	source.Source
	budget  spill.Budget
	log     *spill.Log // under the number of each record's batch
	batches uint64
	record  []byte

	kinds []recordKind
}

// A recordKind is what successive records have in common.
type recordKind struct {
	source.Record // without its offset and data
	records       int
}

func (k *recordKind) holds(r source.Record) bool {
	return r.File == k.File && r.Unfinished == k.Unfinished && r.Tokenised == k.Tokenised && r.Recoded == k.Recoded && r.TooLarge == k.TooLarge &&
		(r.Format == nil) == (k.Format == nil) && (r.Format == nil || r.Format.Name() == k.Format.Name())
}

// Record returns a source that passes on the records of src, and keeps them.
func Record(src source.Source) *Recording {
	r := &Recording{Source: src}
	r.log = r.budget.NewLog()
	return r
}

// Next implements [source.Source].
func (r *Recording) Next(ctx context.Context, batch *source.Batch) error {
	if err := r.Source.Next(ctx, batch); err != nil {
		return err
	}
	for _, record := range batch.Records {
		r.record = append(binary.LittleEndian.AppendUint64(r.record[:0], uint64(record.Offset)), record.Data...)
		r.log.Add(r.batches, r.record)
		record.Offset, record.Data = 0, nil
		if len(r.kinds) == 0 || !r.kinds[len(r.kinds)-1].holds(record) {
			r.kinds = append(r.kinds, recordKind{Record: record})
		}
		r.kinds[len(r.kinds)-1].records++
	}
	r.batches++
	return r.budget.Err()
}

// Close releases the temporary file.
func (r *Recording) Close() { r.budget.Close() }

// Playback returns a source of the batches that have been read.
func (r *Recording) Playback() source.Source {
	return &playback{of: r, unread: r.log.Records().Cursor(), kinds: r.kinds}
}

type playback struct {
	of     *Recording
	unread *spill.Cursor
	kinds  []recordKind
	played int // of the first kind
}

func (p *playback) HasPosts() bool { return p.of.HasPosts() }

func (p *playback) Next(_ context.Context, batch *source.Batch) error {
	if !p.unread.Valid() {
		return cmp.Or(p.of.budget.Err(), io.EOF)
	}
	batch.Records, batch.Buffer = batch.Records[:0], batch.Buffer[:0]
	for number := p.unread.Key(); p.unread.At(number); p.unread.Next() {
		if p.played == p.kinds[0].records {
			p.kinds, p.played = p.kinds[1:], 0
		}
		record, data, start := p.kinds[0].Record, p.unread.Data(), len(batch.Buffer)
		batch.Buffer = append(batch.Buffer, data[8:]...)
		record.Offset, record.Data = int64(binary.LittleEndian.Uint64(data)), slices.Clip(batch.Buffer[start:])
		batch.Records, p.played = append(batch.Records, record), p.played+1
	}
	return nil
}
