package simulate

import (
	"bufio"
	"container/heap"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"wordburst/internal/parallel"
)

// The limits of a model.
const (
	MinBeta   = 0.05
	MaxBeta   = 10
	MaxLength = 100_000_000_000
)

// A Word is the law of one word's gaps.
type Word struct {
	Text          string
	Beta, MeanGap float64
}

// A Model is a text to be generated. The same model always gives the same text.
type Model struct {
	Words  []Word
	Length uint64
	Seed   uint64
}

// Validate reports a model that cannot be generated. The other methods need a valid one.
func (m Model) Validate() error {
	seen := map[string]bool{}
	for _, w := range m.Words {
		if err := w.validate(); err != nil {
			return err
		} else if seen[w.Text] {
			return fmt.Errorf("the word %q comes twice", w.Text)
		}
		seen[w.Text] = true
	}
	switch {
	case len(m.Words) == 0:
		return errors.New("no words to simulate")
	case m.Length < 1 || m.Length > MaxLength:
		return fmt.Errorf("the length must be from 1 to %d words", uint64(MaxLength))
	case m.Load() > 1+1e-5: // tables are rounded
		return fmt.Errorf("the words would fill %.0f%% of the text: give them a larger mean τ", 100*m.Load())
	}
	return nil
}

func (w Word) validate() error {
	switch {
	case w.Text == "" || strings.ContainsFunc(w.Text, unicode.IsSpace):
		return fmt.Errorf("%q is not one word", w.Text)
	case !(w.Beta >= MinBeta && w.Beta <= MaxBeta):
		return fmt.Errorf("β must be from %v to %v, not %v", MinBeta, MaxBeta, w.Beta)
	case !(w.MeanGap >= 1 && w.MeanGap <= MaxLength):
		return fmt.Errorf("mean τ must be from 1 to %d, not %v", uint64(MaxLength), w.MeanGap)
	}
	return nil
}

// Load returns the share of the text that the words are expected to fill.
func (m Model) Load() (share float64) {
	for _, w := range m.Words {
		share += 1 / w.MeanGap
	}
	return share
}

// Uses yields each use in order: its position, and the index of its word. A word whose
// place is taken waits for the next free one, and its later uses stay where they were due.
func (m Model) Uses() iter.Seq2[uint64, int] {
	return func(yield func(uint64, int) bool) {
		q := make(queue, len(m.Words))
		parallel.Each(len(q), func(_ *struct{}, i int) { q[i] = newProcess(i, m.Words[i], m.Seed) })
		heap.Init(&q)
		for position := q[0].due; position <= m.Length && yield(position, q[0].word); position = max(position+1, q[0].due) {
			q[0].advance(q[0].gaps.Rand())
			heap.Fix(&q, 0)
		}
	}
}

// Filler returns the word that stands wherever none of the model's does.
func (m Model) Filler() string {
	filler := "xx"
	for slices.ContainsFunc(m.Words, func(w Word) bool { return w.Text == filler }) {
		filler += "x"
	}
	return filler
}

// WriteText writes the text, one word on each line.
func (m Model) WriteText(ctx context.Context, w io.Writer) error {
	buffered, filler := bufio.NewWriterSize(w, 64<<10), m.Filler()
	var written uint64
	writeUpTo := func(end uint64, word string) (err error) {
		for ; written < end && err == nil; written++ {
			_, _ = buffered.WriteString(word) // the next write repeats its error
			err = buffered.WriteByte('\n')
			if err == nil && written%(1<<16) == 0 {
				err = ctx.Err()
			}
		}
		return err
	}
	for position, word := range m.Uses() {
		if err := writeUpTo(position-1, filler); err != nil {
			return err
		} else if err := writeUpTo(position, m.Words[word].Text); err != nil {
			return err
		}
	}
	if err := writeUpTo(m.Length, filler); err != nil {
		return err
	}
	return buffered.Flush()
}
