package collate

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"wordburst/pipeline/token"
)

// pileWords is the least mean size of a pile. It is part of what a seed means.
const pileWords = 1 << 20

// A Shuffler deals a text's words in a uniformly random order, in memory that
// follows the vocabulary: each use goes to a random pile, and each pile is
// shuffled when its turn comes.
type Shuffler struct {
	random     *rand.Rand
	ids        []uint32 // in the order of the words' bytes, since ids vary from run to run
	left       []uint64 // by id
	piles      uint64
	pile, rest []uint32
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
	slices.SortFunc(s.ids, func(a, b uint32) int { return bytes.Compare(words.At(a), words.At(b)) })
	s.piles = 1 + length/max(pileWords, 16*uint64(len(s.ids)))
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
	s.pile = s.pile[:0]
	for _, id := range s.ids {
		n := s.left[id]
		if n > 0 && s.piles > 1 {
			n = uint64(distuv.Binomial{N: float64(n), P: 1 / float64(s.piles), Src: s.random}.Rand())
		}
		s.left[id] -= n
		for range n {
			s.pile = append(s.pile, id)
		}
	}
	s.piles--
	s.rest = shuffle(s.pile, s.random)
}
