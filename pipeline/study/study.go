// Package study answers questions about one fitted corpus: further columns, curves
// and figures, each typed and as a table. It computes only what is asked for.
package study

import (
	"context"
	"slices"
	"sync"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/track"
)

// A Recounter is what a summary was made from.
type Recounter interface {
	// Text returns the words for a second pass, or nil if they were not kept.
	Text() *track.Text
	// SummariseAs counts some words again in another order.
	SummariseAs(ctx context.Context, collation collate.Collation, words []string) (*recur.Summary, error)
}

// Options say how a corpus is measured.
type Options struct {
	Fit   fit.Options
	Parts Parts
}

// A Study is a corpus with its chosen words fitted. It is not safe for concurrent use.
type Study struct {
	Summary *recur.Summary
	Rows    []fit.Row
	Options Options

	corpus   Recounter
	text     func() *track.Text
	measures []Measures
	measured map[*measure]bool
	lengths  []Lengths
}

// New fits the chosen words of a summary. corpus is nil where only the summary is at hand.
func New(summary *recur.Summary, corpus Recounter, selection fit.Selection, options Options) *Study {
	s := OfRows(summary, fit.Rows(summary, selection, options.Fit), options)
	if corpus != nil {
		s.corpus, s.text = corpus, sync.OnceValue(corpus.Text)
	}
	return s
}

// OfRows is the study of a summary whose rows are already fitted.
func OfRows(summary *recur.Summary, rows []fit.Row, options Options) *Study {
	return &Study{Summary: summary, Rows: rows, Options: options, text: func() *track.Text { return nil }, measured: map[*measure]bool{}}
}

// Only returns the study of some of its words, for curves that would be too many of all.
func (s *Study) Only(words ...string) *Study {
	return s.withRows(slices.DeleteFunc(slices.Clone(s.Rows), func(r fit.Row) bool { return !slices.Contains(words, r.Text) }))
}

func (s *Study) withRows(rows []fit.Row) *Study {
	other := *s
	other.Rows, other.measures, other.measured = rows, nil, map[*measure]bool{}
	return &other
}

// Text returns the corpus's words and passages, or nil if there is only a summary.
func (s *Study) Text() *track.Text { return s.text() }

// A Refusal is the reason why a result cannot be given as it was asked for.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The reasons that lie in the input.
const (
	ErrNoPositions Refusal = "a summary holds no positions; give the text itself"
	ErrNoPosts     Refusal = "running text has no posts"
	ErrNoAuthors   Refusal = "no post names its author"
	ErrIntraThread Refusal = "under --collation intra-thread, the gaps are not one sequence"
)

// A need is what a result is computed from. Each includes those before it.
type need int

const (
	summary need = iota
	positions
	posts
	authors
)

// lacks returns the reason why the input does not meet a need, if it does not.
func (s *Study) lacks(n need) error {
	switch {
	case n >= posts && s.Summary.Settings.MinPosts == 0:
		return ErrNoPosts
	case n >= positions && s.Text() == nil:
		return ErrNoPositions
	case n >= authors && !s.Text().HasAuthors():
		return ErrNoAuthors
	}
	return nil
}

// EachTrack calls visit, on all cores, with the index and positions of each row's
// word. A track is valid during its visit only.
func EachTrack[Scratch any](ctx context.Context, s *Study, visit func(*Scratch, int, track.Track)) error {
	if err := s.lacks(positions); err != nil {
		return err
	}
	words := make([]*recur.Word, len(s.Rows))
	for i, row := range s.Rows {
		words[i] = row.Word
	}
	return track.Each(ctx, s.Text(), words, visit)
}
