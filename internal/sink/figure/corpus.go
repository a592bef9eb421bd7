package figure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"wordburst/internal/sink/chart"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/shape"
	"wordburst/pipeline/study"
)

var modelNames = [...]string{
	shape.Weibull: "stretched exponential", shape.Exponential: "exponential", shape.Poisson: poissonName, shape.ZipfAlekseev: "Zipf–Alekseev",
}

func histogram(_ context.Context, s Subject) ([]chart.Chart, error) {
	var steps []chart.Point
	total := float64(len(fitted(s)))
	for _, bin := range s.Histogram() {
		share := 100 * float64(bin.Words) / total
		steps = append(steps, chart.Point{X: bin.From, Y: share, Hi: share}, chart.Point{X: bin.To, Y: share, Hi: share})
	}
	c := chart.Chart{X: betaAxis, Y: chart.Axis{Label: "share of the words (%)"}}
	c.Add(fmt.Sprintf("%.0f fitted words", total), chart.Band, chart.Faint(blue), steps...)
	c.Add("", chart.Line, blue, steps...)
	return []chart.Chart{c}, nil
}

func quality(ctx context.Context, s Subject) ([]chart.Chart, error) {
	figures, err := s.Figures(ctx)
	var rows []octile.Octiles
	for _, model := range figures.Models {
		rows = append(rows, model.R2)
	}
	return []chart.Chart{boxes(chart.Axis{Label: "R²"}, modelNames[:len(rows)], rows)}, err
}

func residuals(_ context.Context, s Subject) ([]chart.Chart, error) {
	var spreads [len(shape.Models)][]spread
	rows := evenly(fitted(s), 2000)
	enough := len(rows) / 10 // the far ends, which few words reach, are noise
	for _, band := range shape.Bands(rows, s.Options.Fit) {
		if band.Words > enough {
			spreads[band.Model] = append(spreads[band.Model], spread{band.Ratio, band.Residual})
		}
	}
	charts := make([]chart.Chart, len(spreads))
	for model := range charts {
		charts[model] = chart.Chart{Title: modelNames[model], X: chart.Axis{Label: "gap τ / mean gap", Log: true}, Y: chart.Axis{Label: "residual"}}
		addBands(&charts[model], spreads[model])
		charts[model].AddLevel("", 0)
	}
	chart.ShareAxes(&charts[shape.Weibull], &charts[shape.Exponential], &charts[shape.Poisson])
	return charts, nil
}

func lengths(_ context.Context, s Subject) (charts []chart.Chart, err error) {
	all, err := s.Lengths()
	for _, l := range all {
		c := chart.Chart{
			X: chart.Axis{Label: "words in a " + l.Unit, Log: true}, Y: chart.Axis{Label: l.Unit + "s for each word of length", Log: true},
		}
		seen := slices.DeleteFunc(slices.Clone(l.Bins), func(b study.LengthBin) bool { return b.Count == 0 })
		c.Add(l.Unit+"s", chart.Dots, blue, points(seen, func(b study.LengthBin) (x, y float64) { return perLength(b, float64(b.Count)) })...)
		c.AddGuide(fmt.Sprintf("log-normal, μ = %.2f, σ = %.2f", l.Mu, l.Sigma), chart.Line, chart.Palette[1],
			points(l.Bins, func(b study.LengthBin) (x, y float64) { return perLength(b, b.Expected) })...)
		charts = append(charts, c)
	}
	return charts, err
}

func perLength(b study.LengthBin, count float64) (length, density float64) {
	return math.Sqrt(float64(b.From) * float64(b.To)), count / float64(b.To-b.From+1)
}
