package trend

import (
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
	periods     []int32              // by part; undated for one that counts for nobody
	populations []*spread.Population // by period
}

func newCensus(text *track.Text, c *calendar) *census {
	all := &census{calendar: c, wordsBefore: make([]float64, len(c.periods)+1), squaresBefore: make([]float64, len(c.periods)+1)}
	all.authors = c.members(c.divideAuthors(text))
	all.threads = c.members(track.DivideThreads(text, c.periodOf))
	for part, size := range all.threads.Sizes() {
		if period, words := all.threads.periods[part], float64(size); period != undated {
			all.squaresBefore[period+1] += words * words
		}
	}
	for i, p := range c.periods {
		all.wordsBefore[i+1] = all.wordsBefore[i] + float64(p.Words)
		all.squaresBefore[i+1] += all.squaresBefore[i]
	}
	return all
}

func (c *calendar) divideAuthors(text *track.Text) (authors *track.Partition, periods []int32) {
	type member struct{ period, high, low uint32 } // an author's key in halves, since a map would pad a whole one
	authors, keys := track.Divide(text, func(p track.Passage) member {
		if p.Post.Author == 0 {
			return member{}
		}
		return member{uint32(c.periodOf(p) - undated), uint32(p.Post.Author >> 32), uint32(p.Post.Author)}
	})
	periods = make([]int32, len(keys))
	for i, key := range keys {
		periods[i] = int32(key.period) + undated
	}
	return authors, periods
}

func (c *calendar) members(parts *track.Partition, periods []int32) members {
	m, bySize := members{Partition: parts, periods: periods}, make([]map[uint64]int, len(c.periods))
	for i := range bySize {
		bySize[i] = map[uint64]int{}
	}
	for part, size := range parts.Sizes() {
		if period := periods[part]; period != undated {
			bySize[period][size]++
		}
	}
	for i, p := range c.periods {
		m.populations = append(m.populations, spread.NewPopulation(bySize[i], p.Words))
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
		if period := c.threads.periods[share.Part]; period != undated {
			usages[period].uses += uint64(share.Uses)
		}
	}
	for _, share := range shares {
		if period := c.threads.periods[share.Part]; period != undated {
			u, m := &usages[period], float64(c.threads.Size(share.Part))
			y := min(float64(share.Uses), 1+m*float64(u.uses)/float64(c.periods[period].Words))
			u.threads, u.capped, u.squares, u.products = u.threads+1, u.capped+y, u.squares+y*y, u.products+y*m
		}
	}
	for _, share := range tally.Count(c.authors.Partition, positions) {
		if period := c.authors.periods[share.Part]; period != undated {
			usages[period].authors++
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
