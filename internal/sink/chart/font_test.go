package chart

import (
	"io"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

func TestAChosenFontSuppliesLetters(t *testing.T) {
	c := Chart{X: Axis{Label: "β"}}
	c.Add("\uf800", Dots, Ink, Point{X: 1, Y: 1}) // Go's gopher, which only its own fonts have
	font, err := ParseFont(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"png", "pdf"} {
		if err := Formats[format](Picture{Charts: []Chart{c}}, io.Discard); err == nil || !strings.Contains(err.Error(), "--font") {
			t.Errorf("%s without the font: %v", format, err)
		}
		if err := Formats[format](Picture{[]Chart{c}, font}, io.Discard); err != nil {
			t.Errorf("%s with the font: %v", format, err)
		}
	}
	var svg strings.Builder
	if err := Formats["svg"](Picture{[]Chart{c}, font}, &svg); err != nil || !strings.Contains(svg.String(), "font-family:Go") {
		t.Errorf("the SVG does not name the font: %v", err)
	}
}

// The built-in font has Hebrew's letters, and would set them backwards.
func TestAScriptFromTheRightIsLeftToSVG(t *testing.T) {
	c := Chart{Title: "שלום"}
	c.Add("", Dots, Ink, Point{X: 1, Y: 1})
	for format, write := range Formats {
		var file strings.Builder
		err := write(Picture{Charts: []Chart{c}}, &file)
		if format == "svg" && !strings.Contains(file.String(), c.Title) || format != "svg" && (err == nil || !strings.Contains(err.Error(), "wrong order")) {
			t.Errorf("%s: %d bytes, and %v", format, file.Len(), err)
		}
	}
}
