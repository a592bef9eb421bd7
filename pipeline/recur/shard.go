package recur

import (
	"slices"

	"wordburst/internal/prefetch"
)

// stride is how many words a shard takes at a time: their cache lines fit the
// first-level cache.
const stride = 256

// A shard counts the gaps of its share of the vocabulary.
type shard struct {
	index, bits uint32 // it has the ids whose low bits are index; the other bits number its words
	tallies     paged[tally]
	details     paged[detail]
	dense       paged[denseBins]
	// carried holds what the small counters cannot: each 2¹⁶ gaps of one bin, and
	// gaps beyond the last dense bin.
	carried map[uint32]Histogram
	idle    uint16 // takes the increments of rare uses
}

// A tally is the cache line that every use of a word touches.
type tally struct {
	last, lastGap     uint64
	squares, products Uint128
	count             uint64
	dense             *denseBins // nil until earned; the shard's own pages keep it alive
}

// A batch is a stride of uses on their way through a shard. Most of the time goes
// to waiting for memory, so each step lists the places that the next will touch,
// and they are fetched together.
type batch struct {
	words    [stride]uint32
	offsets  [stride]uint8 // from the stride's start
	tallies  [stride]*tally
	counters [stride]*uint16 // each use's dense bin, or idle
	bins     [stride]uint8
	rare     [stride]rareUse
}

// A rareUse has no dense bin to count in.
type rareUse struct {
	detail   *detail
	distance uint64 // from the word's last use, or from the start
	word     uint32
	isGap    bool
}

// add records the shard's words among ids, the first of which is at position first.
func (s *shard) add(ids []uint32, first, barrier uint64) {
	b := new(batch)
	for part := range slices.Chunk(ids, stride) {
		n := s.pick(b, part)
		s.locate(b, n)
		prefetch.Each(b.tallies[:n])
		rare := b.rare[:s.measure(b, n, first, barrier)]
		prefetch.Each(rare)
		prefetch.Each(b.counters[:n])
		s.increment(b, n)
		for _, u := range rare {
			s.addRare(u)
		}
		first += stride
	}
}

var everyOffset = func() (offsets [stride]uint8) {
	for i := range offsets {
		offsets[i] = uint8(i)
	}
	return offsets
}()

func (s *shard) pick(b *batch, ids []uint32) int {
	if s.bits == 0 {
		b.offsets = everyOffset
		return copy(b.words[:], ids)
	}
	n, shift, index := uint32(0), s.bits&31, s.index
	for offset, id := range ids {
		b.words[n%stride], b.offsets[n%stride] = id>>shift, uint8(offset)
		n += (id&(1<<shift-1) ^ index - 1) >> 31 // if it is ours, without a branch
	}
	return int(n)
}

//go:noinline
func (s *shard) locate(b *batch, n int) {
	tallies := s.tallies
	for i, word := range b.words[:n] {
		b.tallies[i] = tallies.at(word)
	}
}

//go:noinline
func (s *shard) measure(b *batch, n int, first, barrier uint64) (nRare int) {
	for i, t := range b.tallies[:n] {
		last := t.last
		t.last = first + uint64(b.offsets[i])
		t.count++
		gap := t.last - last
		if last > barrier {
			t.squares = t.squares.plus(product(gap, gap))
			t.products = t.products.plus(product(gap, t.lastGap))
			t.lastGap = gap
			if bin := uint(BinOf(gap)); t.dense != nil && bin < uint(len(t.dense)) {
				b.counters[i], b.bins[i] = &t.dense[bin], uint8(bin)
				continue
			}
		}
		b.counters[i], b.rare[nRare] = &s.idle, rareUse{s.details.at(b.words[i]), gap, b.words[i], last > barrier}
		nRare++
	}
	return nRare
}

//go:noinline
func (s *shard) increment(b *batch, n int) {
	s.idle = 0
	for i, count := range b.counters[:n] {
		if *count++; *count == 0 {
			s.carry(b.words[i], uint32(b.bins[i]), 1<<16)
		}
	}
}
