package figure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"wordburst/internal/sink/chart"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/shape"
)

// nameOf gives a word with its β, which never goes without its warning.
func nameOf(r fit.Row) string {
	switch r.Quality() {
	case fit.None:
		return r.Text + " (no fit)"
	case fit.Poor:
		return fmt.Sprintf("%s, β = %.2f (poor fit)", r.Text, r.Beta)
	case fit.Confined:
		return fmt.Sprintf("%s, β = %.2f (confined)", r.Text, r.Beta)
	}
	return fmt.Sprintf("%s, β = %.2f", r.Text, r.Beta)
}

// A curve gives a point's value, under the word or under a model.
type curve func(fit.Row, shape.Point) float64

// withModels draws each word's points, then its fit and what chance would give.
func withModels(s Subject, y chart.Axis, addPoints func(c *chart.Chart, i int, all []shape.Point), weibull, poisson curve) []chart.Chart {
	c := chart.Chart{X: gapAxis, Y: y}
	distributions := s.Distributions()
	for i, all := range distributions {
		addPoints(&c, i, all)
	}
	for i, all := range distributions {
		c.AddGuide("fit", chart.Line, colourOf(i), trace(s.Rows[i], all, weibull)...)
		c.AddGuide(poissonName, chart.Dashed, colourOf(i), trace(s.Rows[i], all, poisson)...)
	}
	return []chart.Chart{c}
}

func trace(r fit.Row, all []shape.Point, value curve) []chart.Point {
	return points(all, func(p shape.Point) (x, y float64) { return float64(p.Tau), value(r, p) })
}

func straightLine(_ context.Context, s Subject) ([]chart.Chart, error) {
	observed := func(_ fit.Row, p shape.Point) float64 { return -math.Log(p.Survival) }
	addPoints := func(c *chart.Chart, i int, all []shape.Point) {
		inFit := slices.DeleteFunc(slices.Clone(all), func(p shape.Point) bool { return !p.Fitted })
		others := slices.DeleteFunc(slices.Clone(all), func(p shape.Point) bool { return p.Fitted })
		name := "not fitted"
		if len(inFit) == 0 {
			name = nameOf(s.Rows[i])
		}
		c.Add(nameOf(s.Rows[i]), chart.Dots, colourOf(i), trace(s.Rows[i], inFit, observed)...)
		c.Add(name, chart.Rings, colourOf(i), trace(s.Rows[i], others, observed)...)
	}
	return withModels(s, chart.Axis{Label: "−ln F(τ)", Log: true}, addPoints,
		func(_ fit.Row, p shape.Point) float64 { return -math.Log(p.Model[shape.Weibull]) },
		func(r fit.Row, p shape.Point) float64 { return float64(p.Tau) / r.MeanGap }), nil
}

func density(_ context.Context, s Subject) ([]chart.Chart, error) {
	return withModels(s, chart.Axis{Label: "share of the gaps f(τ)", Log: true},
		pooled(s, func(p shape.Pool) (x, y float64) { return p.Tau, p.Density }),
		func(_ fit.Row, p shape.Point) float64 { return p.WeibullDensity },
		func(r fit.Row, p shape.Point) float64 { return p.Model[shape.Poisson] / r.MeanGap }), nil
}

func hazard(_ context.Context, s Subject) ([]chart.Chart, error) {
	return withModels(s, chart.Axis{Label: "hazard m(τ)", Log: true},
		pooled(s, func(p shape.Pool) (x, y float64) { return p.Tau, p.Hazard }),
		func(_ fit.Row, p shape.Point) float64 { return p.WeibullHazard },
		func(r fit.Row, _ shape.Point) float64 { return 1 / r.MeanGap }), nil
}

func pooled(s Subject, place func(shape.Pool) (x, y float64)) func(*chart.Chart, int, []shape.Point) {
	return func(c *chart.Chart, i int, _ []shape.Point) {
		var w shape.Word
		w.Set(&s.Rows[i], s.Options.Fit)
		c.Add(nameOf(s.Rows[i]), chart.Dots, colourOf(i), points(w.Pooled(), place)...)
	}
}
