package pipeline

import (
	"context"
	"io"
	"slices"

	"wordburst/internal/spill"
	"wordburst/source"
)

// A Recording is a source that can be read only once, such as a pipe, with a copy
// of its records in a temporary file. Close it after use.
type Recording struct {
	source.Source
	data    *spill.Buffer
	batches [][]recorded
}

type recorded struct {
	source.Record // without its data
	length        int
}

// Record returns a source that passes on the records of src, and keeps them.
func Record(src source.Source) *Recording { return &Recording{Source: src, data: spill.New(0)} }

// Next implements [source.Source].
func (r *Recording) Next(ctx context.Context, batch *source.Batch) error {
	if err := r.Source.Next(ctx, batch); err != nil {
		return err
	}
	kept := make([]recorded, len(batch.Records))
	for i, record := range batch.Records {
		if _, err := r.data.Write(record.Data); err != nil {
			return err
		}
		kept[i] = recorded{record, len(record.Data)}
		kept[i].Data = nil
	}
	r.batches = append(r.batches, kept)
	return nil
}

// Close releases the temporary file.
func (r *Recording) Close() { r.data.Close() }

// Playback returns a source of the batches that have been read.
func (r *Recording) Playback() source.Source {
	return &playback{r.HasPosts(), io.NewSectionReader(r.data, 0, r.data.Len()), r.batches}
}

type playback struct {
	hasPosts bool
	data     io.Reader
	batches  [][]recorded
}

func (p *playback) HasPosts() bool { return p.hasPosts }

func (p *playback) Next(_ context.Context, batch *source.Batch) error {
	if len(p.batches) == 0 {
		return io.EOF
	}
	kept, size := p.batches[0], 0
	for _, r := range kept {
		size += r.length
	}
	p.batches, batch.Records, batch.Buffer = p.batches[1:], batch.Records[:0], slices.Grow(batch.Buffer[:0], size)[:size]
	rest := batch.Buffer
	for _, r := range kept {
		r.Data, rest = rest[:r.length:r.length], rest[r.length:]
		batch.Records = append(batch.Records, r.Record)
	}
	_, err := io.ReadFull(p.data, batch.Buffer)
	return err
}
