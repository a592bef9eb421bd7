package recur

import (
	"slices"

	"wordburst/internal/hugepage"
	"wordburst/internal/prefetch"
)

// stride is how many words a shard takes at a time: their cache lines fit the
// first-level cache.
const stride = 256

// cachedTallies is how many stay in the second-level cache.
const cachedTallies = 32 << 10

// A shard counts the gaps of the ids that have some low bits. The other bits number its words.
type shard struct {
	tallies []tally
	sums    []sums        // empty if they are omitted
	places  paged[uint32] // of each word's detail, counted from 1; a word used once has none
	details paged[detail]
	breaks  paged[breaks] // only under IntraThread
	dense   paged[denseBins]
	// carried holds what the small counters cannot: each 2¹⁶ gaps of one bin, and
	// gaps beyond the last dense bin.
	carried     map[uint32]Histogram
	binProducts map[uint32]uint64 // what the tallies cannot hold
	noSums      bool
	batch       batch
}

// A tally is what every use of a word touches.
type tally struct {
	last  uint64
	dense uint32 // the place of its full histogram, or 0 if it has none
	pairs uint32 // a part of its BinProducts, above the binBits of its LastBin
}

const binBits = 9

// addBin takes the number of the bin of a word's next gap.
func (s *shard) addBin(t *tally, word, bin uint32) {
	sum := t.pairs>>binBits + t.pairs%(1<<binBits)*bin
	if sum >= 1<<(32-binBits) {
		s.binProducts[word] += uint64(sum)
		sum = 0
	}
	t.pairs = sum<<binBits | bin
}

type sums struct {
	squares, products Uint128
	lastGap, stops    uint64
}

// A batch is a stride of uses on their way through a shard. Most of the time goes
// to waiting for memory, so the places that a step will touch are fetched together.
type batch struct {
	first, barrier uint64 // the first position of the stride or its part, and the last at which no gap starts

	offsets   []uint16           // from first
	distances [stride]uint64     // from the word's last use, or from the start
	dense     [stride]*denseBins // nil for a rare use
	bins      [stride]uint8

	rare []rareUse // these wait until there are enough to fetch together
}

func (b *batch) previous(i int) uint64 { return b.first + uint64(b.offsets[i]) - b.distances[i] }
func (b *batch) endsGap(i int) bool    { return b.previous(i) > b.barrier }

var everyOffset = func() (offsets [stride]uint16) {
	for i := range offsets {
		offsets[i] = uint16(i)
	}
	return offsets
}()

// grow makes room for that many words.
func (s *shard) grow(words uint32) {
	s.tallies = grown(s.tallies, words)
	s.places.grow(words)
	s.dense.grow(1) // place 0 stands for none
	if !s.noSums {
		s.sums = grown(s.sums, words)
	}
}

// grown returns a flat array of at least n items, which is faster to index than a paged one.
func grown[T any](items []T, n uint32) []T {
	if int(n) <= len(items) {
		return items
	}
	more := hugepage.Make[T](int(n + n/2))
	copy(more, items)
	return more
}

// add records all of ids, the first of which is at position first.
func (s *shard) add(ids []uint32, first, barrier uint64) {
	for words := range slices.Chunk(ids, stride) {
		s.step(words, everyOffset[:], first, barrier)
		first += stride
	}
	s.drainRare(&s.batch)
}

// addHand records the shard's words of a part that starts at position first.
func (s *shard) addHand(h hand, first, barrier uint64) {
	for words := range slices.Chunk(h.words, stride) {
		s.step(words, h.offsets, first, barrier)
		h.offsets = h.offsets[len(words):]
	}
	s.drainRare(&s.batch)
}

func (s *shard) step(words []uint32, offsets []uint16, first, barrier uint64) {
	b := &s.batch
	b.first, b.barrier, b.offsets = first, barrier, offsets
	if s.places.length > cachedTallies {
		prefetch.At(s.tallies, words)
	}
	s.measure(b, words)
	findBins(&b.distances, &b.bins, len(words))
	prefetch.Within(b.dense[:len(words)], b.bins[:])
	s.increment(b, words)
	if !s.noSums {
		prefetch.At(s.sums, words)
		s.addSums(b, words)
	}
	if len(b.rare) >= stride {
		s.drainRare(b)
	}
}

//go:noinline
func (s *shard) measure(b *batch, words []uint32) {
	tallies, pages, first := s.tallies, s.dense.pages, b.first
	// A use after this one ends a gap, and one short enough for a dense bin.
	horizon := max(b.barrier+longestDenseGap, first+partLength) - longestDenseGap
	for i, offset := range b.offsets[:len(words)] {
		t, here := &tallies[words[i]], first+uint64(offset)
		last, dense := t.last, &pages[t.dense/pageLength][t.dense%pageLength]
		t.last = here
		if last <= horizon {
			dense = nil
		}
		if t.dense == 0 { // two conditional moves, where || would branch
			dense = nil
		}
		b.distances[i], b.dense[i] = here-last, dense
	}
}

// increment counts each use in its dense bin, and lists those that have none.
//
//go:noinline
func (s *shard) increment(b *batch, words []uint32) {
	tallies := s.tallies
	for i, dense := range b.dense[:len(words)] {
		if dense == nil {
			b.rare = append(b.rare, rareUse{previous: b.previous(i), distance: b.distances[i], word: words[i]})
			if b.endsGap(i) {
				s.addBin(&tallies[words[i]], words[i], uint32(BinOf(b.distances[i]))+1)
			}
			continue
		}
		t, bin := &tallies[words[i]], uint32(b.bins[i])+1
		s.addBin(t, words[i], bin)
		count := &dense[b.bins[i]]
		*count++
		if *count == 0 {
			s.carry(words[i], uint32(b.bins[i]), 1<<16)
		}
	}
}

//go:noinline
func (s *shard) addSums(b *batch, words []uint32) {
	all := s.sums
	for i, gap := range b.distances[:len(words)] {
		if m := &all[words[i]]; b.endsGap(i) {
			m.squares = m.squares.plus(product(gap, gap))
			m.products = m.products.plus(product(gap, m.lastGap))
			m.lastGap = gap
		}
	}
}
