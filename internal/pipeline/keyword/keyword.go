// Package keyword finds the words and phrases that characterise a corpus: those that are used
// much, and in bursts. It needs no reference corpus. docs/answers.md gives the scores.
package keyword

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"wordburst/internal/parallel"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/spread"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
)

// A Keyword is a word or a phrase.
type Keyword struct {
	fit.Row
	Score             float64
	spread.Authorship // zero where the input names no authors
}

// Words returns the best few of the chosen words of a study's summary, the best first.
func Words(ctx context.Context, s *study.Study, chosen fit.Selection, top int) ([]Keyword, error) {
	words := s.Summary.Words
	candidates := make([]candidate, len(words))
	parallel.Each(len(words), func(_ *struct{}, i int) {
		if chosen.Has(&words[i]) {
			candidates[i] = candidate{scoreWord(&words[i], s.Summary), i}
		}
	})
	return best(ctx, s, queueOf(candidates), func(i int) string { return words[i].Text }, top)
}

// best fits and discounts candidates until none is left that could come out on top.
func best(ctx context.Context, s *study.Study, q *queue, nameOf func(int) string, top int) (keywords []Keyword, err error) {
	batch, discount := top+top/10+1, func(*Keyword) float64 { return 1 }
	if s.Lacks("authors") == nil {
		if err := s.Text().RequireRoom(false); err != nil {
			return nil, err
		}
		batch, discount = 3*top, floodDiscount(spread.Authors(s.Text()), s.Summary.Length)
	}
	for ; q.Len() > 0 && (len(keywords) < top || keywords[top-1].Score <= (*q)[0].score); batch *= 2 {
		more, err := measure(ctx, s, q.take(batch, nameOf), discount)
		if err != nil {
			return nil, err
		}
		keywords = append(keywords, more...)
		slices.SortFunc(keywords, func(a, b Keyword) int { return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Text, b.Text)) })
	}
	return keywords[:min(top, len(keywords))], nil
}

func measure(ctx context.Context, s *study.Study, scores map[string]float64, discount func(*Keyword) float64) (keywords []Keyword, err error) {
	selection := fit.Selection{Only: map[string]bool{}}
	for name := range scores {
		selection.Only[name] = true
	}
	s, err = s.Choose(ctx, selection)
	if err != nil {
		return nil, err
	}
	measures, err := s.Measure(ctx, "authors")
	if err != nil {
		return nil, err
	}
	for i, row := range s.Rows {
		k := Keyword{Row: row, Authorship: measures[i].Authorship}
		k.Score = scores[k.Text] * discount(&k)
		if k.Score > 0 {
			keywords = append(keywords, k)
		}
	}
	return keywords, nil
}

// floodDiscount scales down a word that is more one author's than the corpus itself is, or has
// fewer authors than chance would give it. So one person's archive keeps its keywords.
func floodDiscount(authors spread.Members, length uint64) func(*Keyword) float64 {
	var most uint64
	for part, words := range authors.Sizes() {
		if part != authors.Nameless {
			most = max(most, words)
		}
	}
	othersShare := 1 - float64(most)/float64(length)
	return func(k *Keyword) float64 {
		if k.Authors == 0 {
			return 1
		}
		return shortfall(1-k.TopShare, othersShare) * shortfall(math.Log1p(float64(k.Authors)), math.Log1p(authors.Expected(k.Count)))
	}
}

func shortfall(own, usual float64) float64 {
	if own >= usual {
		return 1
	}
	return own / usual
}

// Table returns a row for each of a study's keywords, under the name of what they are.
func Table(s *study.Study, name string, words []Keyword) table.Table {
	return slices.DeleteFunc(table.Table{
		table.Texts(name, words, func(k *Keyword) string { return k.Text }),
		table.Floats("score", words, func(k *Keyword) float64 { return k.Score }),
		table.Ints("count", words, func(k *Keyword) int64 { return int64(k.Count) }),
		table.Floats("beta", words, func(k *Keyword) float64 { return k.Beta }),
		table.Ints("authors", words, func(k *Keyword) int64 { return int64(k.Authors) }),
		table.Floats("top_author_share", words, func(k *Keyword) float64 { return k.TopShare }),
		table.Texts("fit", words, func(k *Keyword) string { return string(k.Quality()) }),
	}, func(c table.Column) bool { return s.Lacks(c.Name) != nil })
}
