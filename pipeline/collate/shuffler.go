package collate

import (
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"

	"wordburst/internal/hugepage"
	"wordburst/pipeline/token"
)

// pileWords is the least mean size of a pile. It is part of what a seed means.
const pileWords = 1 << 20

// A Shuffler deals a text's words in a uniformly random order, in memory that
// follows the vocabulary: each use goes to a random pile, and each pile is
// shuffled while the one before it is dealt.
type Shuffler struct {
	random     *rand.Rand
	ids        []uint32 // in the order of the words' bytes, since ids vary from run to run
	left       []uint64 // by id
	piles      uint64
	pile, rest []uint32

	next      []uint32
	preparing sync.WaitGroup
}

// NewShuffler takes over counts, the number of uses of each id.
func NewShuffler(words token.Words, counts []uint64, seed uint64) *Shuffler {
	s := &Shuffler{random: newRandom(seed), left: counts}
	var length uint64
	for id, count := range counts {
		if count > 0 {
			s.ids, length = append(s.ids, uint32(id)), length+count
		}
	}
	words.Sort(s.ids)
	s.piles = 1 + length/max(pileWords, 16*uint64(len(s.ids)))
	room := int(length/s.piles + length/s.piles/64)
	s.pile, s.next = hugepage.Make[uint32](room), hugepage.Make[uint32](room)
	s.preparing.Go(s.prepare)
	return s
}

// Deal overwrites ids with the next words. In all it must not be asked for more than there are.
func (s *Shuffler) Deal(ids []uint32) {
	for len(ids) > 0 {
		if len(s.rest) == 0 {
			s.nextPile()
		}
		n := copy(ids, s.rest)
		ids, s.rest = ids[n:], s.rest[n:]
	}
}

func (s *Shuffler) nextPile() {
	s.preparing.Wait()
	s.rest, s.pile, s.next = s.next, s.next, s.pile
	if s.piles > 0 {
		s.preparing.Go(s.prepare)
	}
}

func (s *Shuffler) prepare() {
	pile := s.next[:0]
	for _, id := range s.ids {
		n := s.left[id]
		if n > 0 && s.piles > 1 {
			n = uint64(distuv.Binomial{N: float64(n), P: 1 / float64(s.piles), Src: s.random}.Rand())
		}
		s.left[id] -= n
		for range n {
			pile = append(pile, id)
		}
	}
	s.piles--
	s.next = shuffle(pile, s.random)
}
