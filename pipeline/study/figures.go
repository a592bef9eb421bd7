package study

import (
	"context"
	"math"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/shape"
	"wordburst/pipeline/table"
)

// Figures describe a corpus by its fitted words.
type Figures struct {
	Words              uint64
	Distinct           int
	Rows, Fitted, Poor int
	Beta, Memory       octile.Octiles
	Models             [shape.ZipfAlekseev]ModelFigures // by model

	Chi2, Chi2Poisson octile.Octiles
	Chi2Wins          int // the words for which the stretched exponential has the smaller χ²

	Lengths []Lengths // of posts and of threads; nil unless an archive's posts are at hand
}

// ModelFigures say how well a model describes the fitted words.
type ModelFigures struct {
	R2   octile.Octiles
	Wins int // the words for which no model has a higher R²
}

// A fitted word has an R² under every model.
type fitted struct {
	*fit.Row
	*Measures
}

func (f *fitted) r2() []float64 {
	return []float64{shape.Weibull: f.R2, shape.Exponential: f.R2Exp, shape.Poisson: f.R2Poisson}
}

// Figures sums up the corpus. It takes no second pass.
func (s *Study) Figures(ctx context.Context) (Figures, error) {
	measured, err := s.Measure(ctx, "r2_exp", "r2_poisson", "chi2", "chi2_poisson", "memory")
	if err != nil {
		return Figures{}, err
	}
	f := Figures{Words: s.Summary.Length, Distinct: s.Summary.Distinct, Rows: len(s.Rows)}
	var words []fitted
	for i := range s.Rows {
		if w := (fitted{&s.Rows[i], &measured[i]}); w.Quality() != fit.None {
			words = append(words, w)
			f.count(&w)
		}
	}
	f.describe(words)
	f.Lengths, _ = s.Lengths() // nil where the input has none
	return f, nil
}

func (f *Figures) count(w *fitted) {
	f.Fitted++
	if w.Quality() != fit.Good {
		f.Poor++
	}
	if best := slices.Index(w.r2(), slices.Max(w.r2())); best >= 0 {
		f.Models[best].Wins++
	}
	if w.Chi2 < w.Chi2Poisson {
		f.Chi2Wins++
	}
}

func (f *Figures) describe(words []fitted) {
	f.Beta = octile.Of(words, func(w *fitted) float64 { return w.Beta })
	f.Memory = octile.Of(words, func(w *fitted) float64 { return w.Memory })
	f.Chi2 = octile.Of(words, func(w *fitted) float64 { return w.Chi2 })
	f.Chi2Poisson = octile.Of(words, func(w *fitted) float64 { return w.Chi2Poisson })
	for model := range f.Models {
		f.Models[model].R2 = octile.Of(words, func(w *fitted) float64 { return w.r2()[model] })
	}
}

// Table returns the figures as one row.
func (f Figures) Table() table.Table {
	t := slices.Concat(table.Table{
		table.Count("words", f.Words), table.Count("distinct", f.Distinct),
		table.Count("rows", f.Rows), table.Count("fitted", f.Fitted), table.Count("poor", f.Poor),
	}, f.Beta.Row("beta"), f.Models[shape.Weibull].R2.Row("r2"))
	t = append(t,
		table.Figure("r2_exp_median", f.Models[shape.Exponential].R2.Median()),
		table.Figure("r2_poisson_median", f.Models[shape.Poisson].R2.Median()))
	for model, m := range f.Models {
		t = append(t, table.Count("wins_"+shape.Model(model).String(), m.Wins))
	}
	t = append(t,
		table.Figure("chi2_median", f.Chi2.Median()), table.Figure("chi2_poisson_median", f.Chi2Poisson.Median()),
		table.Count("chi2_wins_weibull", f.Chi2Wins), table.Figure("memory_median", f.Memory.Median()))
	for _, l := range f.Lengths {
		t = append(t, table.Figure(l.Unit+"_mu", l.Mu), table.Figure(l.Unit+"_sigma", l.Sigma), table.Figure(l.Unit+"_ks", l.Distance))
	}
	return t
}

// A BetaBin counts the words with β from From up to, but not at, To.
type BetaBin struct {
	From, To float64
	Words    int
}

// Histogram counts the fitted words in steps of 0.05 of β, from 0 to 1 or to the
// largest (the paper's figure 3b).
func (s *Study) Histogram() (bins []BetaBin) {
	const perUnit = 20
	betas := octile.Sorted(s.Rows, func(r *fit.Row) float64 { return math.Max(0, r.Beta) })
	for step := 0.0; step < perUnit || len(betas) > 0; step++ {
		n, _ := slices.BinarySearch(betas, (step+1)/perUnit)
		bins, betas = append(bins, BetaBin{step / perUnit, (step + 1) / perUnit, n}), betas[n:]
	}
	return bins
}

// HistogramTable returns a row for each bin.
func HistogramTable(bins []BetaBin) table.Table {
	return table.Table{
		table.Floats("beta_from", bins, func(b *BetaBin) float64 { return b.From }),
		table.Floats("beta_to", bins, func(b *BetaBin) float64 { return b.To }),
		table.Ints("words", bins, func(b *BetaBin) int64 { return int64(b.Words) }),
	}
}
