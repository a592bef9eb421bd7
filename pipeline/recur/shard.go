package recur

import "wordburst/internal/prefetch"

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
}

// A tally is the cache line that every use of a word touches.
type tally struct {
	last, lastGap     uint64
	squares, products Uint128
	count             uint64
	dense             *denseBins // nil until earned; the shard's own pages keep it alive
}

// A use is a word at an offset from the start of a stride.
type use struct {
	tally        *tally
	word, offset uint32
}

// An increment is due to one of a word's dense bins.
type increment struct {
	count     *uint16
	word, bin uint32
}

// A rareUse needs the word's detail.
type rareUse struct {
	detail   *detail
	word     uint32
	counts   bool   // the distance is a gap
	distance uint64 // from the word's last use, or from the start
}

// add records the shard's words among ids, the first of which is at position
// first. Most of the time goes to waiting for memory, so each step lists the
// places that the next will touch, and they are fetched together. The lists are
// on the stack, where storing a pointer needs no write barrier.
func (s *shard) add(ids []uint32, first, barrier uint64) {
	var uses [stride]use
	var increments [stride]increment
	var rare [stride]rareUse
	for ; len(ids) > 0; ids, first = ids[min(len(ids), stride):], first+stride {
		var nUses, nIncrements, nRare uint
		pages, shift := s.tallies.pages, s.bits&31
		for offset, id := range ids[:min(len(ids), stride)] {
			word := id >> shift
			uses[nUses%stride] = use{&pages[word/pageLength][word%pageLength], word, uint32(offset)}
			nUses += uint((word<<shift | s.index ^ id - 1) >> 31) // if it is ours, without a branch
		}
		prefetch.Each(uses[:nUses])

		for _, u := range uses[:nUses] {
			t, position := u.tally, first+uint64(u.offset)
			gap, counts := position-t.last, t.last > barrier
			t.last = position
			t.count++
			if counts {
				t.squares = t.squares.plus(product(gap, gap))
				t.products = t.products.plus(product(gap, t.lastGap))
				t.lastGap = gap
				if bin := uint(BinOf(gap)); t.dense != nil && bin < uint(len(t.dense)) {
					increments[nIncrements%stride] = increment{&t.dense[bin], u.word, uint32(bin)}
					nIncrements++
					continue
				}
			}
			rare[nRare%stride] = rareUse{s.details.at(u.word), u.word, counts, gap}
			nRare++
		}
		prefetch.Each(rare[:nRare])
		prefetch.Each(increments[:nIncrements])

		for _, i := range increments[:nIncrements] {
			if *i.count++; *i.count == 0 {
				s.carry(i.word, i.bin, 1<<16)
			}
		}
		for _, u := range rare[:nRare] {
			s.addRare(u)
		}
	}
}
