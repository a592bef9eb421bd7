// Package codec stores a summary within a sealed file.
package codec

import (
	"bytes"
	"math"

	"wordburst/internal/sealed"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// WriteSummary writes a summary of all words as docs/summary-format.md lays it out.
// Summary files and checkpoints both hold it, so a change needs a new version of each.
func WriteSummary(w *sealed.Writer, s *recur.Summary) {
	w.JSON(s.Settings)
	w.JSON(s.NoStops)
	w.Uint(s.Length)
	words := len(s.Words)
	if s.Rest != nil {
		words = s.Distinct
	}
	w.Uint(uint64(words))
	w.Fail(s.Each(func(word *recur.Word) { writeWord(w, word) }))
}

func writeWord(w *sealed.Writer, word *recur.Word) {
	w.Text(word.Text)
	w.Uint(word.Count)
	w.Uint(word.First)
	w.Uint(word.Stops)
	if word.Count == 1 {
		return
	}
	for _, n := range [...]uint64{
		word.Last - word.First, word.FirstGap, word.LastGap, word.Sum,
		word.Squares.Hi, word.Squares.Lo, word.Products.Hi, word.Products.Lo, word.BinProducts, uint64(len(word.Gaps)),
	} {
		w.Uint(n)
	}
	next := 0
	for _, bin := range word.Gaps {
		w.Uint(uint64(bin.Index - next))
		w.Uint(bin.Count)
		next = bin.Index + 1
	}
}

// ReadSummary reads what [WriteSummary] wrote, and keeps the words used at least minCount times.
func ReadSummary(r *sealed.Reader, minCount uint64) *recur.Summary {
	return ReadSummaryOf(r, func(w *recur.Word) bool { return w.Count >= minCount })
}

// ReadSummaryOf keeps the words that keep chooses, which does not see their text.
func ReadSummaryOf(r *sealed.Reader, keep func(*recur.Word) bool) *recur.Summary {
	s := &recur.Summary{}
	r.JSON(&s.Settings)
	s.NoStops = r.Version == 1
	if r.Version > 1 {
		r.JSON(&s.NoStops)
	}
	s.Length = r.Uint()
	r.Require(s.Length <= math.MaxInt64, "its length is out of range")
	var word recur.Word
	var text, previous []byte // most words are not kept, so need no string
	var uses uint64
	for n := r.Uint(); n > 0 && r.OK(); n-- {
		text, previous = r.AppendText(previous[:0], token.MaxWordBytes), text
		readWord(r, &word)
		r.Require(bytes.Compare(text, previous) > 0, "its words are out of order")
		r.Require(word.Count > 0 && word.Count <= s.Length-uses && word.Gaps.Total() < word.Count && word.Stops <= word.Count, "a count is out of range")
		r.Require(0 < word.First && word.First <= word.Last && word.Last <= s.Length, "a position is out of range")
		r.Require(word.Count-1 <= word.Last-word.First && word.Sum <= word.Last-word.First, "a word's uses do not fit their span")
		s.Distinct, uses = s.Distinct+1, uses+word.Count
		if keep(&word) {
			kept := word
			kept.Text, kept.Gaps = string(text), append(recur.Histogram(nil), word.Gaps...)
			if r.Version == 1 && r.OK() {
				migrate(s, &kept)
			}
			s.Words = append(s.Words, kept)
		}
	}
	return s
}

func readWord(r *sealed.Reader, word *recur.Word) {
	*word = recur.Word{Count: r.Uint(), First: r.Uint(), Gaps: word.Gaps[:0]}
	word.Last = word.First
	if r.Version > 1 {
		word.Stops = r.Uint()
	}
	if word.Count == 1 {
		return
	}
	word.Last += r.Uint()
	word.FirstGap, word.LastGap, word.Sum = r.Uint(), r.Uint(), r.Uint()
	word.Squares, word.Products = recur.Uint128{Hi: r.Uint(), Lo: r.Uint()}, recur.Uint128{Hi: r.Uint(), Lo: r.Uint()}
	if r.Version > 1 {
		word.BinProducts = r.Uint()
	}
	r.Require(max(word.FirstGap, word.LastGap) <= word.Sum && word.Sum <= math.MaxInt64, "a gap is out of range")
	if word.LastGap > 0 && r.OK() {
		word.LastBin = uint64(recur.BinOf(word.LastGap)) + 1
	}
	next, left := 0, word.Count
	for n := r.Uint(); n > 0 && r.OK(); n-- {
		skipped, count := r.Uint(), r.Uint()
		r.Require(skipped < uint64(len(recur.Edges)-next) && 0 < count && count < left, "a bin is out of range")
		word.Gaps = append(word.Gaps, recur.Bin{Index: next + int(skipped), Count: count})
		next, left = next+int(skipped)+1, left-count
	}
}
