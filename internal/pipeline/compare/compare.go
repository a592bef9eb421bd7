// Package compare sets corpora side by side, and tests whether a word's β differs between them.
package compare

import (
	"cmp"
	"context"
	"math"
	"slices"

	"wordburst/internal/pipeline/fdr"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
)

// A Side is all that a comparison needs of a study, so the text may be closed.
type Side struct {
	Name      string
	Figures   study.Figures
	Histogram []study.BetaBin
	Words     []fit.Row // the fitted ones
}

// Of measures a study.
func Of(ctx context.Context, name string, s *study.Study) (c Side, err error) {
	for _, row := range s.Rows {
		if row.Quality() != fit.None {
			c.Words = append(c.Words, row)
		}
	}
	c.Name, c.Histogram = name, s.Histogram()
	c.Figures, err = s.Figures(ctx)
	return c, err
}

// A Difference is a word's β in corpus B less that in corpus A.
type Difference struct {
	Corpora Pair
	A, B    *fit.Row
	Change  float64
	Lo, Hi  float64 // its 95% interval
	P, Q    float64 // two-sided, and after correction for the false discovery rate
}

// Differences compares each pair in the words fitted in both. The surest come
// first; those that cannot be tested come last, the largest first.
func Differences(pairs []Pair) (differences []Difference) {
	for _, pair := range pairs {
		inA := map[string]*fit.Row{}
		for i, w := range pair.A.Words {
			inA[w.Text] = &pair.A.Words[i]
		}
		for i, w := range pair.B.Words {
			if shared := inA[w.Text]; shared != nil {
				differences = append(differences, test(pair, shared, &pair.B.Words[i]))
			}
		}
	}
	slices.SortStableFunc(differences, func(a, b Difference) int { // negated, as NaN sorts below all
		return cmp.Or(cmp.Compare(-b.P, -a.P), cmp.Compare(math.Abs(b.Change), math.Abs(a.Change)))
	})
	tested := differences[:Tested(differences)]
	fdr.Correct(tested, len(tested), func(d *Difference) (float64, *float64) { return d.P, &d.Q })
	return differences
}

func test(corpora Pair, a, b *fit.Row) Difference {
	change, standardError := b.Beta-a.Beta, math.Hypot(a.BetaSE, b.BetaSE)
	p := math.Erfc(math.Abs(change) / standardError / math.Sqrt2)
	return Difference{corpora, a, b, change, change - fit.Z95*standardError, change + fit.Z95*standardError, p, math.NaN()}
}

// Tested returns how many of the differences have a test.
func Tested(differences []Difference) int {
	return leading(differences, func(d Difference) bool { return !math.IsNaN(d.P) })
}

// Discoveries returns how many of the differences hold at a false discovery rate.
func Discoveries(differences []Difference, rate float64) int {
	return leading(differences, func(d Difference) bool { return d.Q <= rate })
}

func leading(differences []Difference, holds func(Difference) bool) (n int) {
	for n < len(differences) && holds(differences[n]) {
		n++
	}
	return n
}
