package recur

import "wordburst/internal/seek"

// A detail is the part of a word's state that only rare words touch. They fill
// few bins, so they list them here, and need no more memory as the text grows.
type detail struct {
	first, firstGap uint64
	counts          [15]uint16
	bins            [15]uint8
	binsUsed        uint8
}

// breaks are the distances between a word's uses that were no gaps.
type breaks struct{ count, length uint64 }

// denseBins reaches gaps of 10¹⁰.
type denseBins [256]uint16

var longestDenseGap = Edges[len(denseBins{})-1]

// addRare records a use at some distance from the word's last, or from the start.
func (s *shard) addRare(word uint32, distance uint64, isGap bool) {
	switch d := s.details.at(word); {
	case d.first == 0:
		d.first = distance
	case !isGap:
		s.addBreaks(word, breaks{1, distance})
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
	if t.dense != nil {
		return &t.dense[bin]
	} else if i := seek.Byte(d.bins[:d.binsUsed], bin); i >= 0 {
		return &d.counts[i]
	} else if int(d.binsUsed) < len(d.bins) {
		d.bins[d.binsUsed] = bin
		d.binsUsed++
		return &d.counts[d.binsUsed-1]
	}
	t.dense = s.dense.add()
	for i, listed := range d.bins {
		t.dense[listed] = d.counts[i]
	}
	return &t.dense[bin]
}

func (s *shard) addBreaks(word uint32, more breaks) {
	if more.count > 0 {
		s.breaks.grow(word + 1)
		b := s.breaks.at(word)
		b.count, b.length = b.count+more.count, b.length+more.length
	}
}

func (s *shard) carry(word, bin uint32, count uint64) {
	s.carried[word] = sum(append(s.carried[word], Bin{int(bin), count}))
}
