package recur

import "slices"

// detail returns that of a word used more than once.
func (s *shard) detail(word uint32) *detail { return s.details.at(*s.places.at(word) - 1) }

// uses returns how often a word has been used.
func (s *shard) uses(word uint32) uint64 {
	t := &s.tallies[word]
	if *s.places.at(word) == 0 {
		return min(t.last, 1)
	}
	n := 1 + s.breaks.get(word).count + s.carried[word].Total()
	counts := s.detail(word).counts[:]
	if t.dense != 0 {
		counts = s.dense.at(t.dense)[:]
	}
	for _, count := range counts {
		n += uint64(count)
	}
	return n
}

// word returns all but the text of a word that has been used.
func (s *shard) word(word uint32) Word {
	var sums sums
	if !s.noSums {
		sums = s.sums[word]
	}
	t := s.tallies[word]
	if *s.places.at(word) == 0 {
		return Word{Count: 1, First: t.last, Last: t.last, Stops: sums.stops}
	}
	d, breaks, gaps := s.detail(word), s.breaks.get(word), s.histogram(word)
	return Word{
		Count: 1 + breaks.count + gaps.Total(), First: d.first, Last: t.last, Stops: sums.stops, FirstGap: d.firstGap, LastGap: sums.lastGap,
		Gaps: gaps, Sum: t.last - d.first - breaks.length, Squares: sums.squares, Products: sums.products,
		BinProducts: s.binProducts[word] + uint64(t.pairs>>binBits), LastBin: uint64(t.pairs % (1 << binBits)),
	}
}

func (s *shard) histogram(word uint32) Histogram {
	t, d := &s.tallies[word], s.detail(word)
	var buffer [len(denseBins{})]Bin
	n := 0
	if t.dense != 0 {
		for bin, count := range s.dense.at(t.dense) {
			buffer[n%len(buffer)] = Bin{bin, uint64(count)}
			n += int(min(count, 1))
		}
	} else {
		for ; n < int(d.binsUsed); n++ {
			buffer[n] = Bin{int(d.bins[n]), uint64(d.counts[n])}
		}
	}
	bins := slices.Concat(buffer[:n], s.carried[word])
	if t.dense != 0 && len(bins) == n {
		return bins
	}
	return sum(bins)
}
