package chart

import (
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// A pdfCanvas draws letters as outlines: vgpdf's own text is Windows-1252, which has no β.
type pdfCanvas struct{ *vgpdf.Canvas }

// stopClock keeps the time of day out of the file.
var stopClock = sync.OnceFunc(func() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
})

func newPDF(size vg.Point) vg.CanvasWriterTo {
	stopClock()
	return pdfCanvas{vgpdf.New(size.X, size.Y)}
}

// FillString implements [vg.Canvas].
func (c pdfCanvas) FillString(face font.Face, origin vg.Point, text string) {
	em, runes := fixed.Int26_6(face.Face.UnitsPerEm()), []rune(text)
	scale := face.Font.Size / vg.Length(em)
	for i, r := range runes {
		glyph, _ := face.Face.GlyphIndex(nil, r)
		segments, _ := face.Face.LoadGlyph(nil, glyph, em, nil) // a bitmap glyph has none
		x := origin.X + face.Width(string(runes[:i+1])) - face.Width(string(r))
		if len(segments) > 0 {
			c.Fill(outline(segments, func(p fixed.Point26_6) vg.Point {
				return vg.Point{X: x + vg.Length(p.X)*scale, Y: origin.Y - vg.Length(p.Y)*scale}
			}))
		}
	}
}

func outline(segments sfnt.Segments, at func(fixed.Point26_6) vg.Point) (path vg.Path) {
	for _, s := range segments {
		a, b, c := at(s.Args[0]), at(s.Args[1]), at(s.Args[2])
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(a)
		case sfnt.SegmentOpLineTo:
			path.Line(a)
		case sfnt.SegmentOpQuadTo: // PDF has only cubic curves
			path.CubeTo(path[len(path)-1].Pos.Add(a.Scale(2)).Scale(1.0/3), b.Add(a.Scale(2)).Scale(1.0/3), b)
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(a, b, c)
		}
	}
	return path
}
