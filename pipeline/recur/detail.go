package recur

import (
	"bytes"
	"slices"
)

// A detail is the part of a word's state that only rare words touch. They fill
// few bins, so they list them here, and need no more memory as the text grows.
type detail struct {
	first, firstGap uint64
	skipped         uint64 // the length of the distances that were no gaps
	counts          [13]uint16
	bins            [13]uint8
	binsUsed        uint8
}

// denseBins reaches gaps of 10¹⁰.
type denseBins [256]uint16

var longestDenseGap = Edges[len(denseBins{})-1]

// addRare records a use at some distance from the word's last, or from the start.
func (s *shard) addRare(word uint32, distance uint64, isGap bool) {
	switch d := s.details.at(word); {
	case d.first == 0:
		d.first = distance
	case !isGap:
		d.skipped += distance
	default:
		if d.firstGap == 0 {
			d.firstGap = distance
		}
		bin := uint32(BinOf(distance))
		if distance > longestDenseGap {
			s.carry(word, bin, 1)
			return
		}
		count := s.counter(word, d, byte(bin))
		if *count++; *count == 0 {
			s.carry(word, bin, 1<<16)
		}
	}
}

// counter finds or makes the counter of a bin. A word whose list is full gets dense bins.
func (s *shard) counter(word uint32, d *detail, bin byte) *uint16 {
	t := &s.tallies[word]
	if t.dense != 0 {
		return &s.dense.at(t.dense)[bin]
	} else if i := bytes.IndexByte(d.bins[:d.binsUsed], bin); i >= 0 {
		return &d.counts[i]
	} else if int(d.binsUsed) < len(d.bins) {
		d.bins[d.binsUsed] = bin
		d.binsUsed++
		return &d.counts[d.binsUsed-1]
	}
	t.dense = s.dense.length
	s.dense.grow(t.dense + 1)
	dense := s.dense.at(t.dense)
	for i, listed := range d.bins {
		dense[listed] = d.counts[i]
	}
	return &dense[bin]
}

func (s *shard) carry(word, bin uint32, count uint64) {
	s.carried[word] = sum(append(s.carried[word], Bin{int(bin), count}))
}

// word returns all but the text of a word that has been used.
func (s *shard) word(word uint32) Word {
	t, d := &s.tallies[word], s.details.at(word)
	w := Word{Count: t.count, First: d.first, Last: t.last, FirstGap: d.firstGap, Gaps: s.histogram(word), Sum: t.last - d.first - d.skipped}
	if !s.noSums {
		m := s.sums.at(word)
		w.LastGap, w.Squares, w.Products = m.lastGap, m.squares, m.products
	}
	return w
}

func (s *shard) histogram(word uint32) Histogram {
	t, d := &s.tallies[word], s.details.at(word)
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
