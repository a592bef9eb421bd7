package recur

import (
	"slices"
	"sort"

	"wordburst/pipeline/token"
)

// ForgetRarest forgets the n least used words and, of equals, those longest unused, and tells forgot of each.
// Their positions stay taken, so the other words' gaps do not change. There must be n words, and n above 0.
func (c *Counter) ForgetRarest(n int, forgot func(id uint32, uses uint64)) {
	uses := c.uses()
	lastOf := func(id int) uint64 {
		s, word := c.locate(uint32(id))
		return s.tallies[word].last
	}
	most := nthLeast(slices.DeleteFunc(slices.Clone(uses), func(count uint64) bool { return count == 0 }), n)
	var lasts []uint64
	for id, count := range uses {
		if count == most {
			lasts = append(lasts, lastOf(id))
		} else if 0 < count && count < most {
			n--
		}
	}
	latest := nthLeast(lasts, n)
	for id, count := range uses {
		if 0 < count && count < most || count == most && lastOf(id) <= latest {
			s, word := c.locate(uint32(id))
			s.forget(word)
			forgot(uint32(id), count)
		}
	}
}

// nthLeast counts from 1. It searches the range of the values, which is faster than sorting them.
func nthLeast(values []uint64, n int) uint64 {
	return uint64(sort.Search(int(slices.Max(values)), func(limit int) bool {
		within := 0
		for _, value := range values {
			within += int((value - uint64(limit) - 1) >> 63)
		}
		return within >= n
	}))
}

func (s *shard) forget(word uint32) {
	if place := s.places.at(word); *place != 0 {
		s.details.release(*place - 1)
		*place = 0
		delete(s.carried, word)
		delete(s.binProducts, word)
	}
	if dense := s.tallies[word].dense; dense != 0 {
		s.dense.release(dense)
	}
	if word < s.breaks.length {
		*s.breaks.at(word) = breaks{}
	}
	if !s.noSums {
		s.sums[word] = sums{}
	}
	s.tallies[word] = tally{}
}

// Renumbered returns a counter that goes on from the same text, with its words numbered by another dictionary.
// It tells added the new id of each.
func (c *Counter) Renumbered(dictionary *token.Dictionary, added func(id uint32)) *Counter {
	uses, words := c.uses(), c.dictionary.Words()
	other := NewCounter(c.settings, dictionary, 1)
	other.length, other.barrier, other.noStops = c.length, c.barrier, c.noStops
	var old []uint32
	for id, count := range uses {
		if count > 0 {
			old = append(old, uint32(id))
		}
	}
	next := 0
	ids := dictionary.AppendIDs(nil, len(old), func() []byte { next++; return words.At(old[next-1]) })
	other.shards[0].grow(uint32(dictionary.Words().Len()) + 1)
	for i, id := range ids {
		s, word := c.locate(old[i])
		w := s.word(word)
		other.shards[0].load(id, &w)
		added(id)
	}
	return other
}
