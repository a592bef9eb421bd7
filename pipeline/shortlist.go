package pipeline

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
	"wordburst/pipeline/track"
)

// A shortlist numbers some words from 1, and reads all others as one empty word.
// Most words are rare, and what is kept for each word fits the cache without them.
type shortlist struct {
	dictionary *token.Dictionary
	numbers    []atomic.Uint32   // by id, with the flag met
	beyond     map[uint32]uint32 // of the listed ids past those
}

const (
	unlisted = 0
	met      = 1 << 31
)

// newShortlist costs as much as the listed ids, and as the first ids, which are the fastest to renumber.
func newShortlist(all *token.Dictionary, listed []uint32, first int) *shortlist {
	words := all.Words()
	s := &shortlist{token.NewDictionaryFor(len(listed) + 1), make([]atomic.Uint32, min(first, words.Len())), map[uint32]uint32{}}
	s.dictionary.ID(nil)
	for _, id := range listed {
		if number := s.dictionary.ID(words.At(id)); int(id) < len(s.numbers) {
			s.numbers[id].Store(number)
		} else {
			s.beyond[id] = number
		}
	}
	return s
}

// shortlistFor returns one for a text of some length, which pays for no more than that.
func (c *Corpus) shortlistFor(listed []uint32, length uint64) *shortlist {
	return newShortlist(c.Dictionary, listed, int(min(length, 4*uint64(c.counterWords()))))
}

// renumber appends the numbers of ids, which it may overwrite, or the ids themselves if s is nil. It is safe for concurrent use.
//
//go:noinline
func (s *shortlist) renumber(to, ids []uint32) []uint32 {
	if s == nil {
		return append(to, ids...)
	}
	to = slices.Grow(to, len(ids))
	numbers, added := s.numbers, to[len(to):][:len(ids)]
	for i, marked := range ids {
		id := marked &^ token.Stop
		if int(id) >= len(numbers) {
			added[i] = s.beyond[id] | marked&token.Stop
			continue
		}
		number := numbers[id].Load()
		if number < met {
			numbers[id].Store(number | met)
		}
		added[i] = number&^met | marked&token.Stop
	}
	return to[:len(to)+len(ids)]
}

// met returns how many of the first ids have been renumbered.
func (s *shortlist) met() (n int) {
	for id := range s.numbers {
		n += int(s.numbers[id].Load() / met)
	}
	return n
}

// TextOf is [Corpus.Text] for passes that need only the words of one of the corpus's summaries. Where the
// dictionary is large for the memory, or for a slice, the text's own has just those and an empty word for all others.
func (c *Corpus) TextOf(summary *recur.Summary) *track.Text {
	text := c.Text()
	if text == nil || !c.Dictionary.Overflows() && summary.Length >= uint64(c.Dictionary.Words().Len()) {
		return text
	}
	var listed []uint32
	for i := range summary.Words {
		if id, found := c.Dictionary.Lookup(summary.Words[i].Text); found {
			listed = append(listed, id)
		}
	}
	list := c.shortlistFor(listed, summary.Length)
	text.Dictionary, text.Replay, text.Marked = list.dictionary, list.renumbering(text.Replay), list.renumbering(text.Marked)
	if c.Dictionary.Overflows() {
		text.Memory -= text.Memory / 4 // which the rare words have
	}
	return text
}

type idReplay = func(ctx context.Context, visit func(ids []uint32)) error

func (s *shortlist) renumbering(replay idReplay) idReplay {
	return func(ctx context.Context, visit func([]uint32)) error {
		return replay(ctx, func(ids []uint32) { visit(s.renumber(ids[:0], ids)) })
	}
}

// ReplayInFewWords is an unmarked [Corpus.Replay] for work that keeps something for each word of a dictionary, but may start
// again with another. It gives each passage with the dictionary that numbers it, which is never large for the memory.
func (c *Corpus) ReplayInFewWords(ctx context.Context, visit func(Passage, *token.Dictionary) error) error {
	if !c.Dictionary.Overflows() {
		return c.Replay(ctx, func(p Passage) error { return visit(p, c.Dictionary) })
	}
	room := int(c.counterWords()/2) - 1
	all, few := c.Dictionary.Words(), token.NewDictionaryFor(room)
	err := c.Replay(ctx, func(p Passage) error {
		if few.Words().Len() > room/8*7 {
			few = token.NewDictionaryFor(room)
		}
		for i, id := range p.IDs {
			p.IDs[i] = few.ID(all.At(id))
		}
		return visit(p, few)
	})
	return cmp.Or(c.Dictionary.Err(), err)
}
