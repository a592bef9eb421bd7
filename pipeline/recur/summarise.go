package recur

import (
	"wordburst/internal/parallel"
	"wordburst/pipeline/token"
)

// Summary returns the summary so far, with the words used at least minCount times.
// Only a summary of all words can be joined.
func (c *Counter) Summary(minCount uint64) *Summary {
	return c.SummaryOf(func(_ uint32, uses uint64) bool { return uses >= minCount })
}

// SummaryOf is [Counter.Summary] with the words that keep chooses.
func (c *Counter) SummaryOf(keep func(id uint32, uses uint64) bool) *Summary {
	summary, list := c.list(keep)
	words := c.dictionary.Words()
	summary.Words = make([]Word, len(list))
	parallel.Each(len(list), func(_ *struct{}, i int) { summary.Words[i] = c.word(words, list[i]) })
	return summary
}

// LazySummary has all words in its Rest, so it takes little memory. The counter must not change while it is in use.
func (c *Counter) LazySummary() *Summary {
	summary, list := c.list(func(uint32, uint64) bool { return true })
	words := c.dictionary.Words()
	summary.Rest = func(visit func(*Word)) error {
		var w Word
		for _, id := range list {
			w = c.word(words, id)
			visit(&w)
		}
		return nil
	}
	return summary
}

// list returns a summary that has no words yet, and the chosen ids in order.
func (c *Counter) list(keep func(id uint32, uses uint64) bool) (summary *Summary, list []uint32) {
	uses := c.uses()
	summary = &Summary{Settings: c.settings, Length: c.length, NoSums: c.shards[0].noSums, NoStops: c.noStops}
	for id, count := range uses {
		if count > 0 {
			summary.Distinct++
			if keep(uint32(id), count) {
				list = append(list, uint32(id))
			}
		}
	}
	c.dictionary.Words().Sort(list)
	return summary, list
}

// uses returns how often each id has been used.
func (c *Counter) uses() []uint64 {
	uses := make([]uint64, min(c.dictionary.Words().Len(), c.limit))
	c.flush()
	parallel.Each(len(uses), func(_ *struct{}, id int) {
		s, word := c.locate(uint32(id))
		uses[id] = s.uses(word)
	})
	return uses
}

func (c *Counter) word(words token.Words, id uint32) Word {
	s, word := c.locate(id)
	w := s.word(word)
	w.Text = string(words.At(id))
	return w
}
