// Package barcode shows where in a text a word is used, beside where chance would put it.
package barcode

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/cespare/xxhash/v2"

	"wordburst/pipeline/study"
	"wordburst/pipeline/track"
)

// Full is the level of a cell with three times the word's usual share, and four uses, or more.
const Full = 8

// A Code has a level for each equal stretch of a text: 0 where the word is absent, up to [Full].
type Code []byte

// A Pair is a word's code, and that of as many uses placed at random, on one scale.
type Pair struct{ Real, Shuffled Code }

// Of returns the pair of each of a study's rows, in at most so many cells.
func Of(ctx context.Context, s *study.Study, cells int) ([]Pair, error) {
	pairs := make([]Pair, len(s.Rows))
	cells = int(min(uint64(cells), s.Summary.Length))
	return pairs, study.EachTrack(ctx, s, func(_ *struct{}, i int, t track.Track) {
		pairs[i] = pairOf(t, cells, xxhash.Sum64String(s.Rows[i].Text))
	})
}

func pairOf(t track.Track, cells int, seed uint64) Pair {
	uses, shuffled := make([]int, cells), make([]int, cells)
	random := rand.New(rand.NewPCG(seed, t.Length))
	for _, position := range t.Positions {
		uses[(position-1)*uint64(cells)/t.Length]++
		shuffled[random.IntN(cells)]++
	}
	full := max(4, 3*float64(len(t.Positions))/float64(cells))
	return Pair{levels(uses, full), levels(shuffled, full)}
}

func levels(counts []int, full float64) Code {
	code := make(Code, len(counts))
	for i, n := range counts {
		code[i] = byte(min(Full, math.Ceil(Full*float64(n)/full)))
	}
	return code
}
