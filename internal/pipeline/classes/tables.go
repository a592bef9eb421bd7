package classes

import (
	"slices"

	"wordburst/internal/pipeline/lexicon"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/table"
)

// ClassTable returns a row for each class.
func (a *Analysis) ClassTable() table.Table {
	groups := a.Classes[:]
	return slices.Concat(table.Table{
		table.Ints("class", groups, func(g *Group) int64 { return int64(g.Class) }),
		table.Texts("name", groups, func(g *Group) string { return lexicon.ClassName(g.Class) }),
		table.Ints("words", groups, func(g *Group) int64 { return int64(g.Words) }),
		table.Ints("poor", groups, func(g *Group) int64 { return int64(g.Poor) }),
		table.Floats("r2_median", groups, func(g *Group) float64 { return g.R2.Median() }),
	}, octile.Columns("beta", groups, groupBeta), octile.Columns("by_frequency", a.ByFrequency[:], groupBeta))
}

func groupBeta(g *Group) octile.Octiles { return g.Beta }

// WordTable returns a row for each word, with the running medians at its frequency.
func (a *Analysis) WordTable() table.Table {
	return table.Table{
		table.Texts("word", a.Words, func(w *Word) string { return w.Text }),
		table.Ints("class", a.Words, func(w *Word) int64 { return int64(w.Class) }),
		table.Texts("pos", a.Words, func(w *Word) string { return w.POS }),
		table.Ints("count", a.Words, func(w *Word) int64 { return int64(w.Count) }),
		table.Floats("mean_tau", a.Words, func(w *Word) float64 { return w.MeanGap }),
		table.Floats("beta", a.Words, func(w *Word) float64 { return w.Beta }),
		table.Texts("fit", a.Words, func(w *Word) string { return string(w.Quality()) }),
		table.Floats("class_median", a.Words, func(w *Word) float64 { return w.InClass.Median() }),
		table.Floats("running_o1", a.Words, func(w *Word) float64 { return w.Overall[1] }),
		table.Floats("running_median", a.Words, func(w *Word) float64 { return w.Overall.Median() }),
		table.Floats("running_o7", a.Words, func(w *Word) float64 { return w.Overall[7] }),
	}
}

// PairTable returns a row for each pair of each sign test.
func (a *Analysis) PairTable() table.Table {
	var tables []table.Table
	for _, test := range a.Tests {
		tables = append(tables, table.Table{
			table.Texts("higher", test.Pairs, func(p *Pair) string { return p.Higher.Text }),
			table.Texts("lower", test.Pairs, func(p *Pair) string { return p.Lower.Text }),
			table.Ints("count_higher", test.Pairs, func(p *Pair) int64 { return int64(p.Higher.Count) }),
			table.Ints("count_lower", test.Pairs, func(p *Pair) int64 { return int64(p.Lower.Count) }),
			table.Floats("beta_higher", test.Pairs, func(p *Pair) float64 { return p.Higher.Beta }),
			table.Floats("beta_lower", test.Pairs, func(p *Pair) float64 { return p.Lower.Beta }),
		}.Labelled("test", test.Name))
	}
	return table.Stack(tables...)
}

// FigureTable returns the counts, the shares of variance and the tests as one row.
func (a *Analysis) FigureTable() table.Table {
	t := table.Table{
		table.Count("labelled", len(a.Words)), table.Count("poor", a.Poor),
		table.Count("unlisted", a.Unlisted), table.Count("unfitted", a.Unfitted),
		table.Figure("variance_class", a.Variance.Class), table.Figure("variance_frequency", a.Variance.Frequency),
		table.Figure("variance_both", a.Variance.Both),
		table.Figure("variance_class_alone", a.Variance.ClassAlone), table.Figure("variance_frequency_alone", a.Variance.FrequencyAlone),
	}
	for _, test := range a.Tests {
		t = append(t, table.Count(test.Name+"_pairs", len(test.Pairs)),
			table.Count(test.Name+"_as_expected", test.AsExpected), table.Figure(test.Name+"_p", test.P))
	}
	return t
}
