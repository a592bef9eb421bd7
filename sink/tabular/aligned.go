package tabular

import (
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/rivo/uniseg"

	"wordburst/pipeline/table"
	"wordburst/sink"
)

// Aligned writes a table for people to read: rounded, and in columns.
func Aligned(w io.Writer, result sink.Result) error {
	t := result.Table
	lines := make([]string, 1+t.Len())
	for i := range t {
		cells := []string{t[i].Name}
		for row := range t.Len() {
			cells = append(cells, readable(&t[i], row))
		}
		for row, cell := range pad(cells, t[i].Kind != table.Text) {
			lines[row] += "  " + cell
		}
	}
	return writeLines(w, 0, len(lines), func(line []byte, row int) []byte {
		return append(line, strings.TrimRight(lines[row], " ")...)
	})
}

func readable(column *table.Column, row int) string {
	switch {
	case column.Empty(row):
		return "–"
	case column.Kind == table.Text:
		return Printable(column.Texts[row])
	case column.Kind == table.Int:
		return humanize.Comma(column.Ints[row])
	}
	value := column.Floats[row]
	switch size := math.Abs(value); {
	case size >= 1e12 || size < 0.001 && size != 0:
		return strconv.FormatFloat(value, 'e', 1, 64)
	case size >= 10:
		return humanize.Comma(int64(math.Round(value)))
	}
	return strconv.FormatFloat(value, 'f', 3, 64)
}

// Printable replaces the characters that a terminal would obey rather than show.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func pad(cells []string, toRight bool) []string {
	width := 0
	for _, cell := range cells {
		width = max(width, uniseg.StringWidth(cell))
	}
	for i, cell := range cells {
		if spaces := strings.Repeat(" ", width-uniseg.StringWidth(cell)); toRight {
			cells[i] = spaces + cell
		} else {
			cells[i] = cell + spaces
		}
	}
	return cells
}
