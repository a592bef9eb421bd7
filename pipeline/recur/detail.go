package recur

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"

	"wordburst/internal/prefetch"
	"wordburst/internal/seek"
)

// A detail is the part of a word's state that only rare words touch. They fill
// few bins, so they list them here, in one cache line.
type detail struct {
	first, firstGap uint64
	counts          [15]uint16
	bins            [16]uint8
	binsUsed        uint8
}

// dense is the value of binsUsed for a word with a full histogram.
const dense = 0xFF

// placeOf returns the place of a bin in the list or, if it is not there, the list's length.
func (d *detail) placeOf(bin byte) int {
	place := func(eight []byte) int {
		return bits.TrailingZeros64(seek.InEight(binary.LittleEndian.Uint64(eight), bin)) / 8
	}
	low := place(d.bins[:8])
	return min(low+low/8*place(d.bins[8:]), int(d.binsUsed))
}

// breaks are the distances between a word's uses that were no gaps.
type breaks struct{ count, length uint64 }

// denseBins reaches gaps of 10¹⁰.
type denseBins [256]uint16

var longestDenseGap = Edges[len(denseBins{})-1]

// A rareUse has no dense bin to count in.
type rareUse struct {
	detail             *detail
	previous, distance uint64 // the word's last use, or zero, and how far back that is
	word               uint32
}

func (s *shard) drainRare(b *batch) {
	repeats := slices.DeleteFunc(b.rare, func(u rareUse) bool { return u.previous == 0 })
	for i := range repeats {
		u := &repeats[i]
		u.detail = s.detailOf(u.word, u.previous)
	}
	prefetch.Each(repeats)
	for _, u := range repeats {
		if u.previous > b.barrier {
			s.addGap(u.word, u.detail, u.distance)
		} else {
			s.addBreaks(u.word, breaks{1, u.distance})
		}
	}
	b.rare = b.rare[:0]
}

// detailOf returns a word's detail. If it has none, it has been used once, at first.
func (s *shard) detailOf(word uint32, first uint64) *detail {
	place := s.places.at(word)
	if *place == 0 {
		*place = s.details.add() + 1
		s.details.at(*place - 1).first = first
	}
	return s.details.at(*place - 1)
}

func (s *shard) addGap(word uint32, d *detail, distance uint64) {
	d.firstGap = cmp.Or(d.firstGap, distance)
	bin := uint32(BinOf(distance))
	if distance > longestDenseGap {
		s.carry(word, bin, 1)
		return
	}
	count := s.counter(word, d, byte(bin))
	*count++
	if *count == 0 {
		s.carry(word, bin, 1<<16)
	}
}

// crowdedBin is the count that shows a word to be common, however few bins it fills.
const crowdedBin = 1 << 10

// counter finds or makes the counter of a bin. A word whose list is full or crowded gets dense bins.
func (s *shard) counter(word uint32, d *detail, bin byte) *uint16 {
	if d.binsUsed == dense {
		return &s.dense.at(s.tallies[word].dense)[bin]
	} else if i := d.placeOf(bin); i < len(d.counts) && d.counts[i] < crowdedBin {
		d.bins[i], d.binsUsed = bin, max(d.binsUsed, uint8(i+1))
		return &d.counts[i]
	}
	s.tallies[word].dense = s.dense.add()
	bins := s.dense.at(s.tallies[word].dense)
	for i, listed := range d.bins[:d.binsUsed] {
		bins[listed] = d.counts[i]
	}
	d.binsUsed = dense
	return &bins[bin]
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
