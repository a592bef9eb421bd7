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

func (s *shard) addRare(u rareUse) {
	switch d := u.detail; {
	case d.first == 0:
		d.first = u.distance
	case !u.isGap:
		d.skipped += u.distance
	default:
		if d.firstGap == 0 {
			d.firstGap = u.distance
		}
		bin := uint32(BinOf(u.distance))
		if bin >= uint32(len(denseBins{})) {
			s.carry(u.word, bin, 1)
			return
		}
		count := s.counter(u.word, d, byte(bin))
		if *count++; *count == 0 {
			s.carry(u.word, bin, 1<<16)
		}
	}
}

// counter finds or makes the counter of a bin. A word whose list is full gets dense bins.
func (s *shard) counter(word uint32, d *detail, bin byte) *uint16 {
	t := s.tallies.at(word)
	if t.dense != nil {
		return &t.dense[bin]
	} else if i := bytes.IndexByte(d.bins[:d.binsUsed], bin); i >= 0 {
		return &d.counts[i]
	} else if int(d.binsUsed) < len(d.bins) {
		d.bins[d.binsUsed] = bin
		d.binsUsed++
		return &d.counts[d.binsUsed-1]
	}
	s.dense.grow(s.dense.length + 1)
	t.dense = s.dense.at(s.dense.length - 1)
	for i, listed := range d.bins {
		t.dense[listed] = d.counts[i]
	}
	return &t.dense[bin]
}

func (s *shard) carry(word, bin uint32, count uint64) {
	s.carried[word] = sum(append(s.carried[word], Bin{int(bin), count}))
}

// word returns all but the text of a word that has been used.
func (s *shard) word(word uint32) Word {
	t, d := s.tallies.at(word), s.details.at(word)
	return Word{
		Count: t.count, First: d.first, Last: t.last, FirstGap: d.firstGap, LastGap: t.lastGap,
		Gaps: s.histogram(word), Sum: t.last - d.first - d.skipped, Squares: t.squares, Products: t.products,
	}
}

func (s *shard) histogram(word uint32) Histogram {
	t, d := s.tallies.at(word), s.details.at(word)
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
