// Package recur counts the gaps between the uses of each word.
//
// A [Counter] takes a text's words in order and gives a [Summary], whose size
// follows the vocabulary. Summaries of neighbouring stretches [Join] exactly.
package recur

import (
	"slices"
	"strings"
)

// A Summary is all that is kept of a text.
type Summary struct {
	Settings Settings
	Length   uint64 // N, the number of words in the text
	Distinct int    // more than len(Words) if rare words were left out
	Words    []Word // in the order of their bytes
	NoSums   bool   // each word's Squares, Products, LastGap and Stops were left at zero
	NoStops  bool   // some of the text was counted by a release that did not count Stops
	// Rest, unless nil, visits in order the words that Words lacks, which would not fit in memory.
	// It works while their corpus is open, and a word is valid during its visit only.
	Rest func(visit func(*Word)) error `json:"-"`
}

// Each visits the words in order, with those of Rest.
func (s *Summary) Each(visit func(*Word)) (err error) {
	held := s.Words
	if s.Rest != nil {
		err = s.Rest(func(w *Word) {
			for ; len(held) > 0 && held[0].Text < w.Text; held = held[1:] {
				visit(&held[0])
			}
			visit(w)
		})
	}
	for i := range held {
		visit(&held[i])
	}
	return err
}

// IsStorable reports whether [Summary.Each] leaves nothing out.
func (s *Summary) IsStorable() bool { return s.IsWhole() || s.Rest != nil && !s.NoSums }

// IsWhole reports whether nothing was left out. Only such a summary can be joined.
func (s *Summary) IsWhole() bool { return s.Distinct == len(s.Words) && !s.NoSums }

// A Word is the record of one word's uses. Positions count from 1.
type Word struct {
	Text        string
	Count       uint64
	First, Last uint64
	Stops       uint64 // the uses that come before punctuation

	Gaps    Histogram
	Sum     uint64  // Στ
	Squares Uint128 // Στ²

	// These relate successive gaps. They are zero without gaps. Under IntraThread,
	// gaps succeed each other whatever their threads.
	FirstGap, LastGap uint64
	Products          Uint128 // Στⱼτⱼ₊₁
	BinProducts       uint64  // Σbⱼbⱼ₊₁, for the number b of a gap's bin, counted from 1
	LastBin           uint64  // the last b
}

// MeanGap returns ⟨τ⟩: N over the word's count or, under [IntraThread], the mean
// of its gaps, which is NaN if it has none.
func (s *Summary) MeanGap(w *Word) float64 {
	if s.Settings.Collation == IntraThread {
		return float64(w.Sum) / float64(w.Gaps.Total())
	}
	return float64(s.Length) / float64(w.Count)
}

// Find returns the record of a word, or nil if Words lacks it.
func (s *Summary) Find(text string) *Word {
	i, found := slices.BinarySearchFunc(s.Words, text, func(w Word, text string) int { return strings.Compare(w.Text, text) })
	if !found {
		return nil
	}
	return &s.Words[i]
}

// SortWords puts words in the order of a summary.
func SortWords(words []Word) {
	slices.SortFunc(words, func(a, b Word) int { return strings.Compare(a.Text, b.Text) })
}
