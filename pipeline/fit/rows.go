package fit

import (
	"cmp"
	"slices"
	"strings"

	"wordburst/internal/parallel"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/table"
)

// A Row is one word with its fit.
type Row struct {
	*recur.Word
	MeanGap float64
	Fit
}

// A Selection chooses the words that get a row.
type Selection struct {
	MinCount uint64
	Only     map[string]bool // nil for all
	Except   map[string]bool
}

// Has reports whether w is chosen.
func (s Selection) Has(w *recur.Word) bool {
	return w.Count >= s.MinCount && (s.Only == nil || s.Only[w.Text]) && !s.Except[w.Text]
}

// Rows fits the chosen words on all cores, and returns them by count, then by their bytes.
func Rows(summary *recur.Summary, selection Selection, options Options) []Row {
	var words []*recur.Word
	for i := range summary.Words {
		if w := &summary.Words[i]; selection.Has(w) {
			words = append(words, w)
		}
	}
	slices.SortFunc(words, func(a, b *recur.Word) int {
		if a.Count != b.Count {
			return cmp.Compare(b.Count, a.Count)
		}
		return strings.Compare(a.Text, b.Text)
	})
	rows := make([]Row, len(words))
	parallel.Each(len(rows), func(curve *Curve, i int) {
		curve.Set(words[i].Gaps, options)
		rows[i] = Row{words[i], summary.MeanGap(words[i]), curve.Fit().Widened(words[i])}
		rows[i].Confined = isConfined(words[i], summary)
	})
	return rows
}

// isConfined looks at the longest gap, by its bin's lower edge, and at the two ends of the text together.
func isConfined(w *recur.Word, summary *recur.Summary) bool {
	silence := w.First - 1 + summary.Length - w.Last
	if n := len(w.Gaps); n > 0 && w.Gaps[n-1].Index > 0 && summary.Settings.Collation != recur.IntraThread {
		silence = max(silence, recur.Edges[w.Gaps[n-1].Index-1])
	}
	return silence > summary.Length/2
}

// Table returns the columns that every table of words starts with.
func Table(rows []Row) table.Table {
	return table.Table{
		table.Texts("word", rows, func(r *Row) string { return r.Text }),
		table.Ints("count", rows, func(r *Row) int64 { return int64(r.Count) }),
		table.Floats("mean_tau", rows, func(r *Row) float64 { return r.MeanGap }),
		table.Floats("beta", rows, func(r *Row) float64 { return r.Beta }),
		table.Floats("beta_se", rows, func(r *Row) float64 { return r.BetaSE }),
		table.Floats("a", rows, func(r *Row) float64 { return r.A }),
		table.Floats("r2", rows, func(r *Row) float64 { return r.R2 }),
		table.Floats("beta_ml", rows, func(r *Row) float64 { return r.BetaML }),
		table.Floats("beta_ml_se", rows, func(r *Row) float64 { return r.BetaMLSE }),
		table.Texts("fit", rows, func(r *Row) string { return string(r.Quality()) }),
	}
}
