package chart

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A painter draws a series.
type painter struct {
	Series
	text   text.Style
	radius vg.Length
}

// Plot implements [plot.Plotter].
func (s painter) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	s.paint(c, func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} })
}

type placer func(x, y float64) vg.Point

func (s painter) paint(c draw.Canvas, at placer) {
	switch s.Mark {
	case Line:
		c.StrokeLines(s.pen(1.5), c.ClipLinesXY(s.centres(at))...)
	case Dashed:
		c.StrokeLines(s.pen(1.2, 4, 3), c.ClipLinesXY(s.centres(at))...)
	case Dots, Rings:
		s.glyphs(c, at)
	case Band:
		s.band(c, at)
	case Whisker, Box:
		s.bars(c, at)
	case Label:
		s.labels(c, at)
	}
}

func (s painter) pen(width vg.Length, dashes ...vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: s.Colour, Width: width, Dashes: dashes}
}

func (s painter) centres(at placer) (centres []vg.Point) {
	for _, p := range s.Points {
		centres = append(centres, at(p.X, p.Y))
	}
	return centres
}

func (s painter) glyphs(c draw.Canvas, at placer) {
	style := draw.GlyphStyle{Color: s.Colour, Radius: s.radius, Shape: draw.CircleGlyph{}}
	if s.Mark == Rings {
		style.Shape = draw.RingGlyph{}
	}
	for _, centre := range s.centres(at) {
		c.DrawGlyph(style, centre)
	}
}

func (s painter) band(c draw.Canvas, at placer) {
	outline := make([]vg.Point, 2*len(s.Points))
	for i, p := range s.Points {
		outline[i], outline[len(outline)-1-i] = at(p.X, p.Hi), at(p.X, p.Lo)
	}
	c.FillPolygon(s.Colour, outline)
}

func (s painter) bars(c draw.Canvas, at placer) {
	for _, p := range s.Points {
		across := []vg.Point{at(p.Lo, p.Y), at(p.Hi, p.Y)}
		if s.Mark == Whisker {
			c.StrokeLines(s.pen(1.2), across)
			continue
		}
		cut := at(p.X, p.Y)
		c.StrokeLines(s.pen(10), across)
		c.StrokeLine2(draw.LineStyle{Color: Ink, Width: 1.5}, cut.X, cut.Y-7, cut.X, cut.Y+7)
	}
}

func (s painter) labels(c draw.Canvas, at placer) {
	var taken []vg.Rectangle
	for i, centre := range s.centres(at) {
		half := s.text.Width(s.Points[i].Text)/2 + 1
		corner := vg.Point{X: max(c.Min.X, min(centre.X-half, c.Max.X-2*half)), Y: centre.Y + 6}
		room := vg.Rectangle{Min: vg.Point{X: corner.X, Y: centre.Y - s.radius}, Max: corner.Add(vg.Point{X: 2 * half, Y: s.text.Font.Size})}
		if !slices.ContainsFunc(taken, func(r vg.Rectangle) bool { return overlap(r, room) }) {
			taken = append(taken, room)
			c.FillText(s.text, corner, s.Points[i].Text)
			c.StrokeLine2(s.pen(0.5), centre.X, centre.Y+s.radius, centre.X, corner.Y+1)
		}
	}
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
