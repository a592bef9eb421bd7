package figure

import (
	"context"
	"maps"
	"math"
	"slices"

	"wordburst/internal/sink/chart"
	"wordburst/pipeline/octile"
	positional "wordburst/pipeline/spread"
	"wordburst/pipeline/study"
)

// The figures here take another pass over the text.

func correlation(ctx context.Context, s Subject) ([]chart.Chart, error) {
	all, err := sample(s).Correlations(ctx)
	var curves [][]chart.Point
	for _, lags := range all {
		curves = append(curves, points(lags, func(l positional.Lag) (x, y float64) { return float64(l.P), l.C }))
	}
	c := chart.Chart{X: chart.Axis{Label: "lag p (gaps)", Log: true}, Y: chart.Axis{Label: "correlation C(p)"}}
	addCurves(&c, s, curves)
	c.AddLevel("independent gaps", 0)
	return []chart.Chart{c}, err
}

func convergence(ctx context.Context, s Subject) ([]chart.Chart, error) {
	all, err := sample(s).Growth(ctx)
	if err != nil {
		return nil, err
	}
	var curves [][]chart.Point
	for _, stages := range all {
		whole := stages[len(stages)-1].Beta
		curves = append(curves, points(stages, func(s positional.Stage) (x, y float64) { return 100 * s.Fraction, s.Beta - whole }))
	}
	c := chart.Chart{X: chart.Axis{Label: "share of the text read (%)", Log: true}, Y: chart.Axis{Label: "β so far − final β"}}
	addCurves(&c, s, curves)
	c.AddLevel("", 0)
	return []chart.Chart{c}, nil
}

// addCurves draws the curve of each word singled out, or else the spread of all.
func addCurves(c *chart.Chart, s Subject, curves [][]chart.Point) {
	if len(s.Words) == 0 {
		addBands(c, spreadsOf(curves))
		return
	}
	for i, curve := range curves {
		c.Add(s.Rows[i].Text, chart.Line, colourOf(i), curve...)
	}
}

// spreadsOf leaves out an x at which under a tenth of the curves have a value.
func spreadsOf(curves [][]chart.Point) (spreads []spread) {
	values := map[float64][]float64{}
	for _, p := range slices.Concat(curves...) {
		if !math.IsNaN(p.Y) {
			values[p.X] = append(values[p.X], p.Y)
		}
	}
	for _, x := range slices.Sorted(maps.Keys(values)) {
		if len(values[x]) > len(curves)/10 {
			spreads = append(spreads, spread{x, octile.Of(values[x], func(v *float64) float64 { return *v })})
		}
	}
	return spreads
}

func collations(ctx context.Context, s Subject) ([]chart.Chart, error) {
	words, err := sample(s).Collations(ctx)
	if err != nil || len(words) == 0 {
		return nil, err
	}
	var names []string
	var rows []octile.Octiles
	for i, order := range words[0] {
		names = append(names, string(order.Collation))
		rows = append(rows, octile.Of(words, func(w *[]study.Collated) float64 { return (*w)[i].Beta }))
	}
	if !s.Text().HasPosts() {
		names[0] = "as written"
	}
	if len(s.Words) == 0 {
		return []chart.Chart{boxes(betaAxis, names, rows)}, nil
	}
	c := chart.Chart{X: betaAxis, Y: rowAxis(names)}
	for i, orders := range words {
		for row, order := range orders {
			c.Add(order.Text, chart.Dots, colourOf(i), chart.Point{X: order.Beta, Y: float64(len(orders) - 1 - row)})
		}
	}
	return []chart.Chart{c}, nil
}
