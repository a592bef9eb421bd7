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
	"wordburst/pipeline/table"
)

// A Keyword is burstier than its peers, the words nearest to it in count.
type Keyword struct {
	fit.Row
	AtMost            float64 // the larger estimate of β, plus its margin of error
	Typical           float64 // the peers' median of that estimate
	spread.Authorship         // zero where the input names no authors
	Score             float64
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
		discount(words, func(k *Keyword) float64 { return 1 - k.TopShare })
		discount(words, func(k *Keyword) float64 { return math.Log1p(float64(k.Authors)) }) // a flood may come from several addresses
	}
	words = slices.DeleteFunc(words, func(k Keyword) bool { return k.Score <= 0 || !chosen.Has(k.Word) })
	slices.SortStableFunc(words, func(a, b Keyword) int { return cmp.Compare(b.Score, a.Score) })
	return words, nil
}

func candidates(ctx context.Context, s *study.Study) (words []Keyword, err error) {
	measures, err := s.Measure(ctx, "beta_hi", "authors")
	if err != nil {
		return nil, err
	}
	hasPositions := s.Lacks("beta_hi") == nil
	for i, row := range s.Rows {
		k := Keyword{Row: row, AtMost: row.Larger() + fit.Z95*row.BetaSE, Authorship: measures[i].Authorship}
		if hasPositions {
			k.AtMost = row.Larger() + fit.Z95*row.BetaSE
		}
		if row.Quality() != fit.None {
			words = append(words, k)
		}
	}
	return words, nil
}

// discount scales down the score of a word that has less of some breadth than its
// peers. As they are the standard, one person's archive keeps its keywords.
func discount(words []Keyword, breadth func(*Keyword) float64) {
	for i, peers := range octile.Running(words, breadth) {
		if own := breadth(&words[i]); own < peers.Median() {
			words[i].Score *= own / peers.Median()
		}
	}
}

// Table returns a row for each of a study's keywords.
func Table(s *study.Study, words []Keyword) table.Table {
	return slices.DeleteFunc(table.Table{
		table.Texts("word", words, func(k *Keyword) string { return k.Text }),
		table.Floats("score", words, func(k *Keyword) float64 { return k.Score }),
		table.Ints("count", words, func(k *Keyword) int64 { return int64(k.Count) }),
		table.Floats("beta", words, func(k *Keyword) float64 { return k.Beta }),
		table.Floats("beta_at_most", words, func(k *Keyword) float64 { return k.AtMost }),
		table.Floats("beta_typical", words, func(k *Keyword) float64 { return k.Typical }),
		table.Ints("authors", words, func(k *Keyword) int64 { return int64(k.Authors) }),
		table.Floats("top_author_share", words, func(k *Keyword) float64 { return k.TopShare }),
		table.Texts("fit", words, func(k *Keyword) string { return string(k.Quality()) }),
	}, func(c table.Column) bool { return s.Lacks(c.Name) != nil })
}
