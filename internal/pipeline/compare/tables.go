package compare

import (
	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
)

// DifferenceTable returns a row for each difference, judged at a false discovery rate.
func DifferenceTable(rows []Difference, rate float64) table.Table {
	return table.Table{
		table.Texts("word", rows, func(d *Difference) string { return d.A.Text }),
		table.Texts("corpus_a", rows, func(d *Difference) string { return d.Corpora.A.Name }),
		table.Texts("corpus_b", rows, func(d *Difference) string { return d.Corpora.B.Name }),
		table.Ints("count_a", rows, func(d *Difference) int64 { return int64(d.A.Count) }),
		table.Ints("count_b", rows, func(d *Difference) int64 { return int64(d.B.Count) }),
		table.Floats("beta_a", rows, func(d *Difference) float64 { return d.A.Beta }),
		table.Floats("beta_b", rows, func(d *Difference) float64 { return d.B.Beta }),
		table.Floats("difference", rows, func(d *Difference) float64 { return d.Change }),
		table.Floats("difference_lo", rows, func(d *Difference) float64 { return d.Lo }),
		table.Floats("difference_hi", rows, func(d *Difference) float64 { return d.Hi }),
		table.Floats("p", rows, func(d *Difference) float64 { return d.P }),
		table.Floats("q", rows, func(d *Difference) float64 { return d.Q }),
		table.Texts("differs", rows, func(d *Difference) string { return table.YesNo(d.Q <= rate) }),
		table.Texts("fit", rows, (*Difference).worseFit),
	}
}

func (d *Difference) worseFit() string {
	if d.A.Quality() != fit.Good && d.B.Quality() != fit.Confined {
		return string(d.A.Quality())
	}
	return string(d.B.Quality())
}

// FigureTable returns a row of figures for each corpus (the paper's figure 3c).
func FigureTable(corpora []Side) table.Table {
	return stack(corpora, func(c Side) table.Table { return c.Figures.Table() })
}

// HistogramTable returns each corpus's histogram of β (the paper's figure 3b).
func HistogramTable(corpora []Side) table.Table {
	return stack(corpora, func(c Side) table.Table { return study.HistogramTable(c.Histogram) })
}

func stack(corpora []Side, tableOf func(Side) table.Table) table.Table {
	var tables []table.Table
	for _, c := range corpora {
		tables = append(tables, tableOf(c).Labelled("corpus", c.Name))
	}
	return table.Stack(tables...)
}
