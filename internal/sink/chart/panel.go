package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// In points.
const (
	panelWidth, panelHeight = 330, 250
	margin, lineHeight      = 8, 14
	sampleWidth             = 16
)

func (c *Chart) size() vg.Point {
	size := vg.Point{X: panelWidth, Y: panelHeight}
	if c.Wide {
		size = size.Scale(1.6)
	}
	if c.Y.Names != nil {
		size.Y = 100 + 26*vg.Length(len(c.Y.Names))
	}
	return size
}

func (c *Chart) draw(area draw.Canvas, letters *lettering) {
	area = draw.Crop(area, margin, -margin, margin, -margin)
	if c.Title != "" {
		area.Max.Y -= lineHeight + 2
		title := letters.style(11)
		area.FillText(title, vg.Point{X: area.Min.X, Y: area.Max.Y + 4}, shorten(c.Title, title, area.Size().X))
	}
	area.Max.Y = c.drawLegend(area, letters.style(9.5)) - margin
	c.plot(letters).Draw(c.drawAxisLabels(area, letters.style(10.5)))
}

// drawAxisLabels returns the room that is left. Given the labels, gonum would keep
// room for them at the wrong place of a logarithmic axis, and squeeze the chart.
func (c *Chart) drawAxisLabels(area draw.Canvas, style text.Style) draw.Canvas {
	const ticks = 30
	style.XAlign = draw.XCenter
	area.FillText(style, vg.Point{X: area.Center().X + ticks, Y: area.Min.Y}, c.X.Label)
	area.Min.Y += lineHeight + 2
	if c.Y.Label != "" {
		style.Rotation, style.YAlign = math.Pi/2, draw.YTop
		area.FillText(style, vg.Point{X: area.Min.X, Y: area.Center().Y + ticks/4}, c.Y.Label)
		area.Min.X += lineHeight + 4
	}
	return area
}

func (c *Chart) plot(letters *lettering) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	xs, ys := c.extent()
	if c.Y.Names != nil {
		ys = append(ys, -0.5, float64(len(c.Y.Names))-0.5)
	}
	c.X.apply(&p.X, xs)
	c.Y.apply(&p.Y, ys)
	letters.styleAxis(&p.X)
	letters.styleAxis(&p.Y)
	p.Add(c.grid())
	for _, s := range c.Series {
		s.Points = c.drawable(s)
		p.Add(painter{s, letters.style(9), dotRadius(len(xs))})
	}
	return p
}

func dotRadius(points int) vg.Length { return vg.Length(max(1.1, 2.3-math.Sqrt(float64(points))/60)) }

func (c *Chart) grid() *plotter.Grid {
	line := draw.LineStyle{Color: Faint(Grey), Width: 0.4}
	if c.Y.Names != nil {
		return &plotter.Grid{Vertical: line}
	}
	return &plotter.Grid{Vertical: line, Horizontal: line}
}

// drawLegend fills lines from the top, where it can hide no point, and returns their lower edge.
func (c *Chart) drawLegend(area draw.Canvas, style text.Style) vg.Length {
	next := vg.Point{X: area.Max.X, Y: area.Max.Y}
	var listed []string
	for _, s := range c.Series {
		if s.Name == "" || slices.Contains(listed, s.Name) || len(c.drawable(s)) == 0 {
			continue
		}
		name := shorten(s.Name, style, area.Size().X-2*sampleWidth)
		width := sampleWidth + 4 + style.Width(name)
		if next.X+width > area.Max.X {
			next = vg.Point{X: area.Min.X, Y: next.Y - lineHeight}
		}
		drawSample(area, s, next)
		area.FillText(style, next.Add(vg.Point{X: sampleWidth + 4}), name)
		listed, next.X = append(listed, s.Name), next.X+width+10
	}
	return next.Y
}

func drawSample(area draw.Canvas, s Series, corner vg.Point) {
	switch s.Mark {
	case Line, Dashed, Band:
		s.Points = []Point{{X: 0, Lo: -4, Hi: 4}, {X: 1, Lo: -4, Hi: 4}}
	default:
		s.Points = []Point{{X: 0.5, Lo: 0, Hi: 1}}
	}
	painter{Series: s, radius: dotRadius(0)}.paint(area, func(x, y float64) vg.Point {
		return corner.Add(vg.Point{X: vg.Length(x) * sampleWidth, Y: vg.Length(y) + 4.5})
	})
}

func shorten(words string, style text.Style, room vg.Length) string {
	for kept := []rune(words); style.Width(words) > room; words = string(kept) + "…" {
		kept = kept[:len(kept)-1]
	}
	return words
}
