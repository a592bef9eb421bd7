package figure

import (
	"image/color"
	"slices"

	"wordburst/internal/sink/chart"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/study"
)

var (
	blue     = chart.Palette[0]
	betaAxis = chart.Axis{Label: "β (smaller is burstier)"}
	gapAxis  = chart.Axis{Label: "gap τ (words)", Log: true}
)

const poissonName = "chance (Poisson)"

func colourOf(i int) color.NRGBA { return chart.Palette[i%len(chart.Palette)] }

func points[Item any](items []Item, xy func(Item) (x, y float64)) []chart.Point {
	all := make([]chart.Point, len(items))
	for i, item := range items {
		all[i].X, all[i].Y = xy(item)
	}
	return all
}

// A spread is the octiles of the words' values at one x.
type spread struct {
	x float64
	octile.Octiles
}

func addBands(c *chart.Chart, spreads []spread) {
	var wide, narrow []chart.Point
	for _, s := range spreads {
		wide = append(wide, chart.Point{X: s.x, Y: s.Median(), Lo: s.Octiles[1], Hi: s.Octiles[7]})
		narrow = append(narrow, chart.Point{X: s.x, Y: s.Median(), Lo: s.Octiles[2], Hi: s.Octiles[6]})
	}
	darker := blue
	darker.A = 110
	c.Add("middle 75% of words", chart.Band, chart.Faint(blue), wide...)
	c.Add("middle 50%", chart.Band, darker, narrow...)
	c.Add("median", chart.Line, chart.Ink, narrow...)
}

// boxes draws a row for each name, the first on top.
func boxes(x chart.Axis, names []string, rows []octile.Octiles) chart.Chart {
	c := chart.Chart{X: x, Y: rowAxis(names)}
	for i, o := range rows {
		y := float64(len(rows) - 1 - i)
		c.Add("middle 75% of words", chart.Whisker, blue, chart.Point{X: o.Median(), Y: y, Lo: o[1], Hi: o[7]})
		c.Add("middle 50%, and median", chart.Box, blue, chart.Point{X: o.Median(), Y: y, Lo: o[2], Hi: o[6]})
	}
	return c
}

func rowAxis(topDown []string) chart.Axis {
	names := slices.Clone(topDown)
	slices.Reverse(names)
	return chart.Axis{Names: names}
}

func fitted(s Subject) []fit.Row {
	return slices.DeleteFunc(slices.Clone(s.Rows), func(r fit.Row) bool { return r.Quality() == fit.None })
}

// sample returns the words singled out, or else enough for steady octiles, evenly by rank.
func sample(s Subject) *study.Study {
	if len(s.Words) > 0 {
		return s.Study
	}
	var words []string
	for _, row := range evenly(fitted(s), 500) {
		words = append(words, row.Text)
	}
	return s.Only(words...)
}

func evenly(rows []fit.Row, most int) []fit.Row {
	taken := make([]fit.Row, min(most, len(rows)))
	for i := range taken {
		taken[i] = rows[i*len(rows)/len(taken)]
	}
	return taken
}
