package recur

import (
	"slices"

	"wordburst/pipeline/token"
)

// Resume returns a counter that goes on from the end of a summary's text.
// Words that the summary lacks count as not yet used.
func Resume(summary *Summary, dictionary *token.Dictionary) *Counter {
	c := NewCounter(summary.Settings, dictionary, 1)
	c.length = summary.Length
	c.EndThread()
	for i := range summary.Words {
		w := &summary.Words[i]
		s, word := c.locate(dictionary.ID([]byte(w.Text)))
		s.load(word, w)
	}
	return c
}

func (s *shard) load(word uint32, w *Word) {
	s.tallies.grow(max(s.tallies.length, word+1))
	s.details.grow(s.tallies.length)
	*s.tallies.at(word) = tally{last: w.Last, lastGap: w.LastGap, squares: w.Squares, products: w.Products, count: w.Count}
	d := s.details.at(word)
	*d = detail{first: w.First, firstGap: w.FirstGap, skipped: w.Last - w.First - w.Sum}
	for _, bin := range w.Gaps {
		if bin.Index < len(denseBins{}) && bin.Count < 1<<16 {
			*s.counter(word, d, byte(bin.Index)) = uint16(bin.Count)
		} else {
			s.carry(word, uint32(bin.Index), bin.Count)
		}
	}
}

// Clone returns a counter that goes on independently. It only reads c, so several
// goroutines may clone one counter at once.
func (c *Counter) Clone() *Counter {
	clone := *c
	clone.pending, clone.shards = slices.Clone(c.pending), nil
	for _, s := range c.shards {
		clone.shards = append(clone.shards, s.clone())
	}
	return &clone
}

func (s *shard) clone() *shard {
	clone := &shard{index: s.index, bits: s.bits, tallies: s.tallies.clone(), details: s.details.clone(), carried: map[uint32]Histogram{}}
	for word, bins := range s.carried {
		clone.carried[word] = slices.Clone(bins)
	}
	clone.dense.grow(s.dense.length)
	next := uint32(0)
	for word := range clone.tallies.length {
		if t := clone.tallies.at(word); t.dense != nil {
			*clone.dense.at(next) = *t.dense
			t.dense, next = clone.dense.at(next), next+1
		}
	}
	return clone
}

func (p *paged[T]) clone() (clone paged[T]) {
	clone.grow(p.length)
	for i, page := range clone.pages {
		*page = *p.pages[i]
	}
	return clone
}
