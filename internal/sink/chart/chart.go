// Package chart draws plain descriptions of charts with gonum/plot, as SVG, PNG or PDF.
package chart

import (
	"image/color"
	"math"
	"slices"
)

// A Chart is one panel of a picture. Its named series make the legend.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
	Wide   bool // it is larger, and has a row to itself
}

// A Series is points that are drawn alike.
type Series struct {
	Name   string
	Mark   Mark
	Colour color.NRGBA
	Points []Point
	Guide  bool // it is cut to the range that the other series take
}

// A Point is left out where the axes have no place for it.
type Point struct {
	X, Y   float64
	Lo, Hi float64 // of a Band, Whisker or Box
	Text   string  // of a Label
}

// A Mark is a way to draw a series.
type Mark int

// The marks.
const (
	Line Mark = iota
	Dashed
	Dots
	Rings
	Band    // the area from Lo up to Hi
	Whisker // a line from Lo across to Hi
	Box     // a bar from Lo across to Hi, cut at X
	Label   // Text above the point, unless an earlier label is in the way
	Room    // nothing, but the axes span the points
)

// The colours that stand for no series.
var (
	Ink  = color.NRGBA{A: 255}
	Grey = color.NRGBA{140, 140, 140, 255}
)

// Palette holds Okabe and Ito's colours, which colour-blind readers can tell apart, less their yellow.
var Palette = []color.NRGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255}, {86, 180, 233, 255},
}

// Faint returns a colour that lets what is behind it show.
func Faint(c color.NRGBA) color.NRGBA {
	c.A = 70
	return c
}

// Add adds a series.
func (c *Chart) Add(name string, mark Mark, colour color.NRGBA, points ...Point) {
	c.Series = append(c.Series, Series{Name: name, Mark: mark, Colour: colour, Points: points})
}

// AddGuide adds a line that does not widen the axes.
func (c *Chart) AddGuide(name string, mark Mark, colour color.NRGBA, points ...Point) {
	c.Series = append(c.Series, Series{name, mark, colour, points, true})
}

// AddLevel adds a dashed line across the whole chart, which keeps it in view.
func (c *Chart) AddLevel(name string, y float64) {
	xs, _ := c.extent()
	if len(xs) > 0 {
		c.Add(name, Dashed, Grey, Point{X: slices.Min(xs), Y: y}, Point{X: slices.Max(xs), Y: y})
	}
}

// ShareAxes makes the charts' axes span each other's points, so that like places mean like values.
// An axis of names, or of given ticks, stays as it is.
func ShareAxes(charts ...*Chart) {
	var allX, allY []float64
	for _, c := range charts {
		xs, ys := c.extent()
		allX, allY = append(allX, xs...), append(allY, ys...)
	}
	for _, c := range charts {
		xs, ys := c.extent()
		if len(xs) == 0 {
			continue
		}
		if c.X.Names == nil && c.X.Marks == nil {
			xs = allX
		}
		if c.Y.Names == nil {
			ys = allY
		}
		c.Add("", Room, Ink, Point{X: slices.Min(xs), Y: slices.Min(ys)}, Point{X: slices.Max(xs), Y: slices.Max(ys)})
	}
}

// Empty reports whether there is nothing to see.
func (c *Chart) Empty() bool {
	xs, _ := c.extent()
	return len(xs) == 0
}

func (c *Chart) drawable(s Series) []Point {
	return slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool {
		return !c.X.holds(p.X) || !c.Y.holds(p.Y) || math.IsNaN(p.Lo+p.Hi)
	})
}

// extent returns the values that the axes must span.
func (c *Chart) extent() (xs, ys []float64) {
	for _, s := range c.Series {
		for _, p := range c.drawable(s) {
			switch {
			case s.Guide:
			case s.Mark == Band:
				xs, ys = append(xs, p.X), append(ys, p.Lo, p.Hi)
			case s.Mark == Whisker, s.Mark == Box:
				xs, ys = append(xs, p.Lo, p.Hi), append(ys, p.Y)
			default:
				xs, ys = append(xs, p.X), append(ys, p.Y)
			}
		}
	}
	return xs, ys
}
