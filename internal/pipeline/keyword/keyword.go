// Package keyword finds the words and phrases that characterise a corpus: those that are used
// much, and in bursts. It needs no reference corpus. docs/analyses.md gives the scores.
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

// A candidate has its score before any discount.
type candidate struct {
	text  string
	score float64
}

// Words returns the best few of the chosen words of a study's summary, the best first.
func Words(ctx context.Context, s *study.Study, chosen fit.Selection, top int) ([]Keyword, error) {
	candidates := make([]candidate, len(s.Summary.Words))
	parallel.Each(len(candidates), func(_ *struct{}, i int) {
		if w := &s.Summary.Words[i]; chosen.Has(w) {
			candidates[i] = candidate{w.Text, scoreWord(w, s.Summary)}
		}
	})
	return best(ctx, s, candidates, top)
}

// best fits and discounts no more of the candidates than can still come out on top.
func best(ctx context.Context, s *study.Study, candidates []candidate, top int) (keywords []Keyword, err error) {
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return !(c.score > 0) })
	slices.SortFunc(candidates, func(a, b candidate) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return strings.Compare(a.text, b.text)
	})
	batch, discount := top, func(*Keyword) float64 { return 1 }
	if s.Lacks("authors") == nil {
		batch, discount = 3*top, floodDiscount(spread.Authors(s.Text()), s.Summary.Length)
	}
	for ; len(candidates) > 0 && (len(keywords) < top || keywords[top-1].Score < candidates[0].score); batch *= 2 {
		n := min(batch, len(candidates))
		more, err := measure(ctx, s, candidates[:n], discount)
		if err != nil {
			return nil, err
		}
		keywords, candidates = append(keywords, more...), candidates[n:]
		slices.SortFunc(keywords, func(a, b Keyword) int { return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Text, b.Text)) })
	}
	return keywords[:min(top, len(keywords))], nil
}

func measure(ctx context.Context, s *study.Study, candidates []candidate, discount func(*Keyword) float64) (keywords []Keyword, err error) {
	scores, selection := map[string]float64{}, fit.Selection{Only: map[string]bool{}}
	for _, c := range candidates {
		scores[c.text], selection.Only[c.text] = c.score, true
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
		if strings.Contains(k.Text, " ") {
			d := max(0.01, clumping(k.Word, s.Summary.Length))
			k.Score *= math.Pow(d/(d+K("H", 1)), K("OWN", 0))
		}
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
	for part, words := range authors.Sizes {
		if part != authors.Nameless {
			most = max(most, words)
		}
	}
	othersShare := 1 - float64(most)/float64(length)
	return func(k *Keyword) float64 {
		if k.Authors == 0 {
			return 1
		}
		return math.Pow(shortfall(1-k.TopShare, othersShare), K("T", 1)) * math.Pow(shortfall(math.Log1p(float64(k.Authors)), math.Log1p(authors.Expected(k.Count))), K("A", 1))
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
