// Package barcode shows where in a text a word is used, beside where chance would put it.
package barcode

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/cespare/xxhash/v2"
	"gonum.org/v1/gonum/stat/distuv"

	"wordburst/internal/parallel"
	"wordburst/pipeline/study"
)

// Full is the level of a cell with three times the word's usual share, and four uses, or more.
const Full = 8

// A Code has a level for each equal stretch of a text: 0 where the word is absent, up to [Full].
type Code []byte

// A Pair is a word's code, and that of as many uses placed at random, on one scale.
type Pair struct{ Real, Shuffled Code }

// Of returns the pair of each of a study's rows, in at most so many cells.
func Of(ctx context.Context, s *study.Study, cells int) ([]Pair, error) {
	if s.Text() == nil {
		return nil, study.ErrNoPositions
	}
	uses, err := usesByCell(ctx, s, int(min(uint64(cells), s.Summary.Length)))
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(s.Rows))
	parallel.Each(len(pairs), func(_ *struct{}, i int) {
		row := s.Rows[i]
		shuffled := scatter(int(row.Count), len(uses[i]), rand.NewPCG(xxhash.Sum64String(row.Text), s.Summary.Length))
		full := max(4, 3*float64(row.Count)/float64(len(shuffled)))
		pairs[i] = Pair{levels(uses[i], full), levels(shuffled, full)}
	})
	return pairs, nil
}

// scatter puts n uses into cells at random. For a common word it draws each cell's number at once.
func scatter(n, cells int, source rand.Source) []int {
	counts, random, next := make([]int, cells), rand.New(source), 0
	for ; next < cells-1 && n > 30*(cells-next); next++ {
		counts[next] = int(distuv.Binomial{N: float64(n), P: 1 / float64(cells-next), Src: source}.Rand())
		n -= counts[next]
	}
	for range n {
		counts[next+random.IntN(cells-next)]++
	}
	return counts
}

func levels(counts []int, full float64) Code {
	code := make(Code, len(counts))
	for i, n := range counts {
		code[i] = byte(min(Full, math.Ceil(Full*float64(n)/full)))
	}
	return code
}
