package study

import (
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/shape"
	"wordburst/pipeline/spread"
	"wordburst/pipeline/table"
)

// tidy gives each point of each row's curve a line, which starts with the word.
func tidy[Point any](rows []fit.Row, curves [][]Point, columns func([]Point) table.Table) table.Table {
	words := table.Column{Name: "word", Kind: table.Text}
	for i, curve := range curves {
		words.Texts = append(words.Texts, slices.Repeat([]string{rows[i].Text}, len(curve))...)
	}
	return append(table.Table{words}, columns(slices.Concat(curves...))...)
}

func distributionColumns(points []shape.Point) table.Table {
	t := table.Table{
		table.Ints("tau", points, func(p *shape.Point) int64 { return int64(p.Tau) }),
		table.Ints("gaps", points, func(p *shape.Point) int64 { return int64(p.Gaps) }),
		table.Floats("density", points, func(p *shape.Point) float64 { return p.Density }),
		table.Floats("survival", points, func(p *shape.Point) float64 { return p.Survival }),
		table.Floats("hazard", points, func(p *shape.Point) float64 { return p.Hazard }),
		table.Texts("fit_point", points, func(p *shape.Point) string { return table.YesNo(p.Fitted) }),
		table.Floats("density_weibull", points, func(p *shape.Point) float64 { return p.WeibullDensity }),
		table.Floats("density_za", points, func(p *shape.Point) float64 { return p.Model[shape.ZipfAlekseev] }),
		table.Floats("hazard_weibull", points, func(p *shape.Point) float64 { return p.WeibullHazard }),
	}
	for _, model := range shape.Models[:shape.ZipfAlekseev] {
		t = append(t, table.Floats("survival_"+model.String(), points, func(p *shape.Point) float64 { return p.Model[model] }))
	}
	for _, model := range shape.Models {
		t = append(t, table.Floats("residual_"+model.String(), points, func(p *shape.Point) float64 { return p.Residual[model] }))
	}
	return t
}

func fitColumns[Point any](points []Point, fitOf func(*Point) fit.Fit) table.Table {
	return table.Table{
		table.Floats("beta", points, func(p *Point) float64 { return fitOf(p).Beta }),
		table.Floats("beta_se", points, func(p *Point) float64 { return fitOf(p).BetaSE }),
		table.Floats("r2", points, func(p *Point) float64 { return fitOf(p).R2 }),
		table.Floats("beta_ml", points, func(p *Point) float64 { return fitOf(p).BetaML }),
	}
}

func cutoffColumns(fits []shape.CutoffFit) table.Table {
	return append(table.Table{table.Ints("cutoff", fits, func(f *shape.CutoffFit) int64 { return int64(f.Cutoff) })},
		fitColumns(fits, func(f *shape.CutoffFit) fit.Fit { return f.Fit })...)
}

func lagColumns(lags []spread.Lag) table.Table {
	return table.Table{
		table.Ints("lag", lags, func(l *spread.Lag) int64 { return int64(l.P) }),
		table.Floats("correlation", lags, func(l *spread.Lag) float64 { return l.C }),
	}
}

func stageColumns(stages []spread.Stage) table.Table {
	return append(table.Table{
		table.Floats("fraction", stages, func(s *spread.Stage) float64 { return s.Fraction }),
		table.Ints("words", stages, func(s *spread.Stage) int64 { return int64(s.Length) }),
		table.Ints("count", stages, func(s *spread.Stage) int64 { return int64(s.Count) }),
	}, fitColumns(stages, func(s *spread.Stage) fit.Fit { return s.Fit })...)
}

func windowColumns(counts []spread.WindowCount) table.Table {
	return table.Table{
		table.Ints("uses", counts, func(c *spread.WindowCount) int64 { return int64(c.Uses) }),
		table.Ints("windows", counts, func(c *spread.WindowCount) int64 { return int64(c.Windows) }),
		table.Floats("share", counts, func(c *spread.WindowCount) float64 { return c.Share }),
		table.Floats("poisson", counts, func(c *spread.WindowCount) float64 { return c.Poisson }),
		table.Floats("negative_binomial", counts, func(c *spread.WindowCount) float64 { return c.NegativeBinomial }),
		table.Floats("weibull_renewal", counts, func(c *spread.WindowCount) float64 { return c.Renewal }),
	}
}

func collationColumns(rows []Collated) table.Table {
	return append(table.Table{
		table.Texts("collation", rows, func(r *Collated) string { return string(r.Collation) }),
		table.Floats("mean_tau", rows, func(r *Collated) float64 { return r.MeanGap }),
	}, fitColumns(rows, func(r *Collated) fit.Fit { return r.Fit })...)
}

func bandColumns(bands []shape.Band) table.Table {
	return append(table.Table{
		table.Texts("model", bands, func(b *shape.Band) string { return b.Model.String() }),
		table.Floats("tau_over_mean", bands, func(b *shape.Band) float64 { return b.Ratio }),
		table.Ints("words", bands, func(b *shape.Band) int64 { return int64(b.Words) }),
	}, octile.Columns("residual", bands, func(b *shape.Band) octile.Octiles { return b.Residual })...)
}
