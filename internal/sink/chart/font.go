package chart

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"wordburst/sink/tabular"
)

// A Font is a typeface to use in place of Liberation Sans.
type Font struct{ face *sfnt.Font }

// ParseFont reads a TrueType or OpenType font, or the first of a collection.
func ParseFont(data []byte) (Font, error) {
	var face *sfnt.Font
	collection, err := sfnt.ParseCollection(data)
	if err == nil {
		face, err = collection.Font(0)
	}
	if err == nil {
		_, err = face.Name(nil, sfnt.NameIDFamily)
	}
	if err != nil {
		return Font{}, fmt.Errorf("not a font that can be used (%w): give a .ttf, .otf or .ttc file", err)
	}
	return Font{face}, nil
}

var (
	builtIn = font.Font{Typeface: "Liberation", Variant: "Sans"}
	chosen  = font.Font{Typeface: "Chosen"}
)

// shapedScripts run from the right, or join or reorder their letters.
var shapedScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko,
	unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya, unicode.Tamil, unicode.Telugu,
	unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Tibetan, unicode.Myanmar, unicode.Khmer,
}

// A lettering sets each text in the first font that has all its letters, since one
// for another script may lack β.
type lettering struct {
	text.Plain
	fonts      []font.Font
	unwritable error // why some text cannot be set letter by letter
}

func newLettering(f Font) *lettering {
	faces, fonts := font.Collection{font.DefaultCache.Lookup(builtIn, 0)}, []font.Font{builtIn}
	if f.face != nil {
		faces, fonts = append(faces, font.Face{Font: chosen, Face: f.face}), []font.Font{chosen, builtIn}
	}
	return &lettering{Fonts: font.NewCache(faces), fonts: fonts}
}

func (l *lettering) style(size vg.Length) text.Style {
	return text.Style{Color: Ink, Font: font.From(builtIn, size), Handler: l}
}

func (l *lettering) styleAxis(axis *plot.Axis) {
	axis.Tick.Label.Font, axis.Tick.Label.Handler = font.From(builtIn, 9.5), l
	axis.Tick.Length, axis.Padding = 4, 0
	axis.Color, axis.Tick.Color = Grey, Grey
}

func (l *lettering) fontFor(words string, size vg.Length) font.Font {
	if strings.ContainsFunc(words, func(r rune) bool { return unicode.IsOneOf(shapedScripts, r) }) {
		l.unwritable = fmt.Errorf("a .png or .pdf would set the letters of %q in the wrong order or form: write an .svg", words)
		return font.From(l.fonts[0], size)
	}
	for _, f := range l.fonts {
		face := l.Fonts.Lookup(f, size).Face
		if !strings.ContainsFunc(words, func(r rune) bool { glyph, _ := face.GlyphIndex(nil, r); return glyph == 0 }) {
			return font.From(f, size)
		}
	}
	l.unwritable = fmt.Errorf("the font lacks a letter of %q: name one that has it with --font FILE.ttf, or write an .svg", words)
	return font.From(l.fonts[0], size)
}

// Box implements [text.Handler].
func (l *lettering) Box(words string, f font.Font) (width, height, depth vg.Length) {
	words = tabular.Printable(words)
	return l.Plain.Box(words, l.fontFor(words, f.Size))
}

// Draw implements [text.Handler].
func (l *lettering) Draw(c vg.Canvas, words string, style text.Style, at vg.Point) {
	words = tabular.Printable(words)
	style.Font = l.fontFor(words, style.Font.Size)
	l.Plain.Draw(c, words, style, at)
}
