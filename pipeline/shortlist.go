package pipeline

import (
	"slices"
	"sync/atomic"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// A shortlist numbers the words that may get a row, and reads all others as one
// empty word. Most words are rare, and a counter without them fits the cache.
type shortlist struct {
	dictionary *token.Dictionary
	numbers    []atomic.Uint32 // by id, with the flag unmet; nil if all words are listed
}

const unmet = 1 << 31

func newShortlist(all *token.Dictionary, listed func(id uint32) bool) *shortlist {
	words := all.Words()
	s := &shortlist{token.NewDictionary(), make([]atomic.Uint32, words.Len())}
	others := s.dictionary.ID(nil)
	for id := range uint32(words.Len()) {
		number := others
		if listed(id) {
			number = s.dictionary.ID(words.At(id))
		}
		s.numbers[id].Store(number | unmet)
	}
	return s
}

func (s *shortlist) listsAll() bool { return s.numbers == nil }

// renumber appends the numbers of ids. It is safe for concurrent use.
//
//go:noinline
func (s *shortlist) renumber(to, ids []uint32) []uint32 {
	if s.listsAll() {
		return append(to, ids...)
	}
	to = slices.Grow(to, len(ids))
	numbers, added := s.numbers, to[len(to):][:len(ids)]
	for i, marked := range ids {
		id := marked &^ token.Stop
		number := numbers[id].Load()
		if number >= unmet {
			number -= unmet
			numbers[id].Store(number)
		}
		added[i] = number | marked&token.Stop
	}
	return to[:len(to)+len(ids)]
}

// finish turns the summary of the renumbered text into that of the text.
func (s *shortlist) finish(summary *recur.Summary) *recur.Summary {
	if !s.listsAll() {
		summary.Words, summary.Distinct = slices.DeleteFunc(summary.Words, func(w recur.Word) bool { return w.Text == "" }), 0
		for id := range s.numbers {
			summary.Distinct += int(1 - s.numbers[id].Load()/unmet)
		}
	}
	return summary
}
