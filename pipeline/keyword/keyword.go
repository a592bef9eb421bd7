// Package keyword finds the words that characterise a corpus: those burstier than
// others of their frequency. It needs no stop list and no reference corpus.
package keyword

import (
	"cmp"
	"context"
	"math"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/spread"
	"wordburst/pipeline/study"
	"wordburst/table"
)

// Columns are the measures that a ranking uses, where the input gives them.
var Columns = []string{"beta_hi", "top_author_share"}

// A Keyword is burstier than its peers, the words nearest to it in count.
type Keyword struct {
	fit.Row
	AtMost   float64 // the larger estimate of β, plus its margin of error
	Typical  float64 // the peers' median of that estimate
	TopShare float64 // of its uses that one author wrote; NaN if unknown
	Score    float64
}

// Rank returns the keywords among the chosen words, best first. Without positions the
// margin of error is that of independent gaps, and without authors no flood is discounted.
func Rank(ctx context.Context, s *study.Study, chosen fit.Selection) ([]Keyword, error) {
	words, err := candidates(ctx, s)
	if err != nil {
		return nil, err
	}
	for i, peers := range octile.Running(words, (*Keyword).Larger) {
		words[i].Typical = peers.Median()
		words[i].Score = words[i].Typical - words[i].AtMost
	}
	if s.Lacks("top_author_share") == nil {
		discountFloods(words)
	}
	words = slices.DeleteFunc(words, func(k Keyword) bool { return k.Score <= 0 || !chosen.Has(k.Word) })
	slices.SortStableFunc(words, func(a, b Keyword) int { return cmp.Compare(b.Score, a.Score) })
	return words, nil
}

func candidates(ctx context.Context, s *study.Study) (words []Keyword, err error) {
	measures, err := s.Measure(ctx, Columns...)
	if err != nil {
		return nil, err
	}
	hasPositions, hasAuthors := s.Lacks("beta_hi") == nil, s.Lacks("top_author_share") == nil
	for i, row := range s.Rows {
		k := Keyword{Row: row, AtMost: row.Larger() + spread.Z95*row.BetaSE, TopShare: math.NaN()}
		if hasPositions {
			k.AtMost = row.Larger() + spread.Z95*measures[i].BetaError
		}
		if hasAuthors {
			k.TopShare = measures[i].TopShare
		}
		if row.Quality() != fit.None {
			words = append(words, k)
		}
	}
	return words, nil
}

// discountFloods scales a score by the share of the word that others than its top
// author wrote. That is set against its peers', so one person's archive keeps its keywords.
func discountFloods(words []Keyword) {
	for i, peers := range octile.Running(words, func(k *Keyword) float64 { return k.TopShare }) {
		if usual := peers.Median(); words[i].TopShare > usual {
			words[i].Score *= (1 - words[i].TopShare) / (1 - usual)
		}
	}
}

// Table returns a row for each keyword.
func Table(words []Keyword) table.Table {
	return table.Table{
		table.Texts("word", words, func(k *Keyword) string { return k.Text }),
		table.Floats("score", words, func(k *Keyword) float64 { return k.Score }),
		table.Ints("count", words, func(k *Keyword) int64 { return int64(k.Count) }),
		table.Floats("beta", words, func(k *Keyword) float64 { return k.Beta }),
		table.Floats("beta_at_most", words, func(k *Keyword) float64 { return k.AtMost }),
		table.Floats("beta_typical", words, func(k *Keyword) float64 { return k.Typical }),
		table.Floats("top_author_share", words, func(k *Keyword) float64 { return k.TopShare }),
		table.Texts("fit", words, func(k *Keyword) string { return string(k.Quality()) }),
	}
}
