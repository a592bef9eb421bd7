// Package wbs reads, writes and joins summary files. docs/summary-format.md
// gives their format.
package wbs

import (
	"errors"
	"fmt"
	"io"

	"wordburst/internal/pipeline/codec"
	"wordburst/internal/sealed"
	"wordburst/internal/source/formats"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
)

var kind = sealed.Kind{Magic: formats.SummaryMagic, Version: 2}

// A File is a summary, and the account of what was read to make it.
type File struct {
	Summary *recur.Summary
	Account *pipeline.Account
}

// Write stores f, whose summary must hold all words.
func (f File) Write(to io.Writer) error {
	if f.Summary == nil || !f.Summary.IsStorable() {
		return errors.New("only the summary of one corpus, with all its words, can be stored")
	}
	return kind.Write(to, func(w *sealed.Writer) {
		w.JSON(f.Account)
		sealed.WriteList(w, f.Account.Sample, func(key collate.Key) { w.Uint(uint64(key)) })
		codec.WriteSummary(w, f.Summary)
	})
}

// Read reads a summary file, and keeps the words used at least minCount times.
func Read(from io.Reader, minCount uint64) (File, error) {
	return read(kind.Read, from, func(w *recur.Word) bool { return w.Count >= minCount })
}

func read(open func(io.Reader, func(*sealed.Reader)) error, from io.Reader, keep func(*recur.Word) bool) (File, error) {
	f := File{Account: &pipeline.Account{}}
	err := open(from, func(r *sealed.Reader) {
		r.JSON(f.Account)
		if r.Version > 1 {
			r.List(collate.SampleSize, func() { f.Account.Sample = f.Account.Sample.Add(collate.Key(r.Uint())) })
		}
		f.Summary = codec.ReadSummaryOf(r, keep)
	})
	if errors.Is(err, sealed.ErrDamaged) {
		return File{}, fmt.Errorf("the summary is %w; make it again from its text", err)
	} else if err != nil {
		return File{}, fmt.Errorf("the summary was %w", err)
	}
	return f, nil
}
