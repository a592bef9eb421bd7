package recur

import (
	"maps"
	"slices"

	"wordburst/internal/hugepage"
	"wordburst/pipeline/token"
)

// Resume returns a counter that goes on from the end of a summary's text.
// Words that the summary lacks count as not yet used.
func Resume(summary *Summary, dictionary *token.Dictionary) *Counter {
	c := NewCounter(summary.Settings, dictionary, 1)
	c.length, c.noStops = summary.Length, summary.NoStops
	c.EndThread()
	for i := range summary.Words {
		w := &summary.Words[i]
		s, word := c.locate(dictionary.ID([]byte(w.Text)))
		s.load(word, w)
	}
	return c
}

func (s *shard) load(word uint32, w *Word) {
	s.grow(word + 1)
	s.tallies[word] = tally{last: w.Last, pairs: uint32(w.LastBin)}
	s.sums[word] = sums{w.Squares, w.Products, w.LastGap, w.Stops}
	if w.Count == 1 {
		return
	}
	s.addBreaks(word, breaks{w.Count - 1 - w.Gaps.Total(), w.Last - w.First - w.Sum})
	if w.BinProducts < 1<<(32-binBits) {
		s.tallies[word].pairs |= uint32(w.BinProducts) << binBits
	} else {
		s.binProducts[word] = w.BinProducts
	}
	d := s.detailOf(word, w.First)
	d.firstGap = w.FirstGap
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
	clone.pending, clone.stops, clone.deals, clone.shards = slices.Clone(c.pending), nil, nil, nil
	for _, s := range c.shards {
		clone.shards = append(clone.shards, s.clone())
	}
	return &clone
}

func (s *shard) clone() *shard {
	clone := *s
	clone.batch, clone.dense, clone.carried = batch{}, s.dense.clone(), map[uint32]Histogram{}
	clone.places, clone.details, clone.breaks = s.places.clone(), s.details.clone(), s.breaks.clone()
	clone.tallies, clone.sums = hugepage.Make[tally](int(s.places.length)), slices.Clone(s.sums[:min(len(s.sums), int(s.places.length))])
	copy(clone.tallies, s.tallies)
	clone.binProducts = maps.Clone(s.binProducts)
	for word, bins := range s.carried {
		clone.carried[word] = slices.Clone(bins)
	}
	return &clone
}

func (p *paged[T]) clone() (clone paged[T]) {
	clone.free = slices.Clone(p.free)
	clone.grow(p.length)
	for i := 0; i*pageLength < int(p.length); i++ {
		copy(clone.pages[i][:], p.pages[i][:min(pageLength, int(p.length)-i*pageLength)]) // the rest stays untouched
	}
	return clone
}
