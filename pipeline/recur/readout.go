package recur

import "slices"

// uses returns how often a word has been used.
func (s *shard) uses(word uint32) uint64 {
	t := &s.tallies[word]
	if t.last == 0 {
		return 0
	}
	n := 1 + s.breaks.get(word).count + s.carried[word].Total()
	counts := s.details.at(word).counts[:]
	if t.dense != nil {
		counts = t.dense[:]
	}
	for _, count := range counts {
		n += uint64(count)
	}
	return n
}

// word returns all but the text of a word that has been used.
func (s *shard) word(word uint32) Word {
	last, d, breaks, sums, gaps := s.tallies[word].last, s.details.at(word), s.breaks.get(word), s.sums.get(word), s.histogram(word)
	return Word{
		Count: 1 + breaks.count + gaps.Total(), First: d.first, Last: last, FirstGap: d.firstGap, LastGap: sums.lastGap,
		Gaps: gaps, Sum: last - d.first - breaks.length, Squares: sums.squares, Products: sums.products,
	}
}

func (s *shard) histogram(word uint32) Histogram {
	t, d := &s.tallies[word], s.details.at(word)
	var buffer [len(denseBins{})]Bin
	n := 0
	if t.dense != nil {
		for bin, count := range t.dense {
			buffer[n%len(buffer)] = Bin{bin, uint64(count)}
			n += int(min(count, 1))
		}
	} else {
		for ; n < int(d.binsUsed); n++ {
			buffer[n] = Bin{int(d.bins[n]), uint64(d.counts[n])}
		}
	}
	bins := slices.Concat(buffer[:n], s.carried[word])
	if t.dense != nil && len(bins) == n {
		return bins
	}
	return sum(bins)
}
