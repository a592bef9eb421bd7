// Package wbs reads, writes and joins summary files. docs/summary-format.md
// gives their format.
package wbs

import (
	"errors"
	"fmt"
	"io"

	"wordburst/internal/sealed"
	"wordburst/pipeline"
	"wordburst/pipeline/recur"
)

// Magic starts a summary file, once it is decompressed.
const Magic = "wordburst summary\x00"

var kind = sealed.Kind{Magic: Magic, Version: 1}

// A File is a summary, and the account of what was read to make it.
type File struct {
	Summary *recur.Summary
	Stats   *pipeline.Stats
}

// Write stores f, whose summary must hold all words.
func (f File) Write(to io.Writer) error {
	if f.Summary == nil || !f.Summary.IsWhole() {
		return errors.New("only the summary of one corpus, with all its words, can be stored")
	}
	return kind.Write(to, func(w *sealed.Writer) {
		w.JSON(f.Stats)
		f.Summary.Encode(w)
	})
}

// Read reads a summary file, and keeps the words used at least minCount times.
func Read(from io.Reader, minCount uint64) (File, error) { return read(kind.Read, from, minCount) }

// ReadDecompressed is [Read] for a stream whose compression is already removed.
func ReadDecompressed(from io.Reader, minCount uint64) (File, error) {
	return read(kind.ReadDecompressed, from, minCount)
}

func read(open func(io.Reader, func(*sealed.Reader)) error, from io.Reader, minCount uint64) (File, error) {
	f := File{Stats: &pipeline.Stats{}}
	err := open(from, func(r *sealed.Reader) {
		r.JSON(f.Stats)
		f.Summary = recur.Decode(r, minCount)
	})
	if errors.Is(err, sealed.ErrDamaged) {
		return File{}, fmt.Errorf("the summary is %w; make it again from its text", err)
	} else if err != nil {
		return File{}, fmt.Errorf("the summary was %w", err)
	}
	return f, nil
}
