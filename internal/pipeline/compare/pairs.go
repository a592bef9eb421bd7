package compare

import (
	"wordburst/pipeline/octile"
	"wordburst/pipeline/table"
)

// A Pair is two corpora to be compared.
type Pair struct{ A, B *Side }

// AgainstFirst pairs each later corpus with the first.
func AgainstFirst(corpora []Side) (pairs []Pair) {
	for i := 1; i < len(corpora); i++ {
		pairs = append(pairs, Pair{&corpora[0], &corpora[i]})
	}
	return pairs
}

// Neighbours pairs each later corpus with the one before it.
func Neighbours(corpora []Side) (pairs []Pair) {
	for i := 1; i < len(corpora); i++ {
		pairs = append(pairs, Pair{&corpora[i-1], &corpora[i]})
	}
	return pairs
}

// PairTable returns a row for each pair. Its medians are over the shared words alone,
// since a larger corpus admits rarer words, which are burstier.
func PairTable(pairs []Pair, differences []Difference, rate float64) table.Table {
	shared := map[Pair][]Difference{}
	for _, d := range differences {
		shared[d.Corpora] = append(shared[d.Corpora], d)
	}
	median := func(name string, value func(*Difference) float64) table.Column {
		return table.Floats(name, pairs, func(p *Pair) float64 { return octile.Of(shared[*p], value).Median() })
	}
	return table.Table{
		table.Texts("corpus_a", pairs, func(p *Pair) string { return p.A.Name }),
		table.Texts("corpus_b", pairs, func(p *Pair) string { return p.B.Name }),
		table.Ints("shared", pairs, func(p *Pair) int64 { return int64(len(shared[*p])) }),
		median("beta_median_a", func(d *Difference) float64 { return d.A.Beta }),
		median("beta_median_b", func(d *Difference) float64 { return d.B.Beta }),
		median("difference_median", func(d *Difference) float64 { return d.Change }),
		table.Ints("differ", pairs, func(p *Pair) int64 { return int64(Discoveries(shared[*p], rate)) }),
	}
}
