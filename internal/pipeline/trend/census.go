package trend

import (
	"wordburst/pipeline/collate"
	"wordburst/pipeline/spread"
	"wordburst/pipeline/track"
)

// A census knows the threads and authors of each period. One that spans several counts in each.
type census struct {
	*calendar
	threads, authors members
	// These add up all earlier periods, so each has one more entry than there are periods.
	wordsBefore, squaresBefore []float64 // Σm and Σm² over threads of m words
}

type members struct {
	*track.Partition
	keys        []member
	populations []*spread.Population // by period
}

type member struct {
	period int
	name   collate.Key // zero is nobody
}

func (m member) counts() bool { return m.period != undated && m.name != 0 }

func newCensus(text *track.Text, c *calendar) *census {
	all := &census{calendar: c, wordsBefore: make([]float64, len(c.periods)+1), squaresBefore: make([]float64, len(c.periods)+1)}
	all.threads = c.members(text, func(p *collate.Post) collate.Key { return 1 + collate.Key(p.Thread) })
	all.authors = c.members(text, func(p *collate.Post) collate.Key { return p.Author })
	for i, thread := range all.threads.keys {
		if words := float64(all.threads.Sizes[i]); thread.counts() {
			all.squaresBefore[thread.period+1] += words * words
		}
	}
	for i, p := range c.periods {
		all.wordsBefore[i+1] = all.wordsBefore[i] + float64(p.Words)
		all.squaresBefore[i+1] += all.squaresBefore[i]
	}
	return all
}

func (c *calendar) members(text *track.Text, nameOf func(*collate.Post) collate.Key) (m members) {
	m.Partition, m.keys = track.Divide(text, func(p track.Passage) member { return member{c.periodOf(p), nameOf(p.Post)} })
	sizes := make([][]uint64, len(c.periods))
	for i, key := range m.keys {
		if key.counts() {
			sizes[key.period] = append(sizes[key.period], m.Sizes[i])
		}
	}
	for i, p := range c.periods {
		m.populations = append(m.populations, spread.NewPopulation(sizes[i], p.Words))
	}
	return m
}

// A usage is a word's uses in one period.
type usage struct {
	uses             uint64
	threads, authors int
	// A thread of m words counts for y of its uses: at most one more than its share of the period's.
	capped, squares, products float64 // Σy, Σy² and Σym
}

func (c *census) count(tally *track.Tally, positions []uint64) []usage {
	usages, shares := make([]usage, len(c.periods)), tally.Count(c.threads.Partition, positions)
	for _, share := range shares {
		if thread := c.threads.keys[share.Part]; thread.counts() {
			usages[thread.period].uses += share.Uses
		}
	}
	for _, share := range shares {
		if thread := c.threads.keys[share.Part]; thread.counts() {
			u, m := &usages[thread.period], float64(c.threads.Sizes[share.Part])
			y := min(float64(share.Uses), 1+m*float64(u.uses)/float64(c.periods[thread.period].Words))
			u.threads, u.capped, u.squares, u.products = u.threads+1, u.capped+y, u.squares+y*y, u.products+y*m
		}
	}
	for _, share := range tally.Count(c.authors.Partition, positions) {
		if author := c.authors.keys[share.Part]; author.counts() {
			usages[author.period].authors++
		}
	}
	return usages
}

func (c *census) side(usages []usage, period int) Side {
	u := usages[period]
	return Side{
		Period: &c.periods[period], Count: u.uses,
		DAuthors: c.authors.populations[period].Dissemination(u.authors, u.uses),
		DThreads: c.threads.populations[period].Dissemination(u.threads, u.uses),
	}
}
