package chart

import (
	"bytes"
	"image/color"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Picture is charts, none of them empty, two to a row.
type Picture struct {
	Charts []Chart
	Font   Font
}

// Formats write a picture, and are named by a file's ending.
var Formats = map[string]func(Picture, io.Writer) error{"svg": Picture.svg, "png": Picture.png, "pdf": Picture.pdf}

// layout returns the size of the whole, the room of each chart, and how many share a row.
func (p Picture) layout() (whole, cell vg.Point, columns int) {
	columns = min(2, len(p.Charts))
	for _, c := range p.Charts {
		cell = vg.Point{X: max(cell.X, c.size().X), Y: max(cell.Y, c.size().Y)}
		if c.Wide {
			columns = 1
		}
	}
	rows := (len(p.Charts) + columns - 1) / columns
	return vg.Point{X: cell.X * vg.Length(columns), Y: cell.Y * vg.Length(rows)}, cell, columns
}

func (p Picture) render(newCanvas func(size vg.Point) vg.CanvasWriterTo, paper color.Color) (vg.CanvasWriterTo, *lettering) {
	whole, cell, columns := p.layout()
	canvas, letters := newCanvas(whole), newLettering(p.Font)
	if paper != nil {
		canvas.SetColor(paper)
		canvas.Fill(vg.Rectangle{Max: whole}.Path())
	}
	for i, c := range p.Charts {
		corner := vg.Point{X: cell.X * vg.Length(i%columns), Y: whole.Y - cell.Y*vg.Length(i/columns+1)}
		c.draw(draw.Canvas{Canvas: canvas, Min: corner, Max: corner.Add(cell)}, letters)
	}
	return canvas, letters
}

func (p Picture) png(w io.Writer) error {
	return p.print(w, func(size vg.Point) vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(size.X, size.Y), vgimg.UseDPI(300))}
	})
}

func (p Picture) pdf(w io.Writer) error { return p.print(w, newPDF) }

// print writes a format that holds the shapes of its letters.
func (p Picture) print(w io.Writer, newCanvas func(vg.Point) vg.CanvasWriterTo) error {
	canvas, letters := p.render(newCanvas, color.White)
	if letters.unwritable != nil {
		return letters.unwritable
	}
	_, err := canvas.WriteTo(w)
	return err
}

func (p Picture) svg(w io.Writer) error {
	_, err := io.WriteString(w, p.markup(color.White))
	return err
}

// markup leaves the letters to the viewer, which may lack Liberation Sans but has its twins.
func (p Picture) markup(paper color.Color) string {
	canvas, _ := p.render(func(size vg.Point) vg.CanvasWriterTo { return vgsvg.New(size.X, size.Y) }, paper)
	var text bytes.Buffer
	_, _ = canvas.WriteTo(&text) // a buffer takes every write
	return strings.ReplaceAll(text.String(), `"font-family:Liberation Sans`, `"font-family:Liberation Sans,Arial,sans-serif`)
}

// Element returns the chart as an svg element for a page, whose colours it takes.
func (c Chart) Element() string {
	_, element, _ := strings.Cut(Picture{Charts: []Chart{c}}.markup(nil), "<svg")
	return "<svg" + strings.ReplaceAll(element, "stroke:#000000", "stroke:currentColor")
}
