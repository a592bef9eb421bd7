package tabular

import (
	"bytes"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"wordburst/pipeline/table"
	"wordburst/sink"
)

// A Page is titled tables and remarks, for a terminal.
type Page struct{ text bytes.Buffer }

// Sayf adds a line.
func (p *Page) Sayf(format string, args ...any) {
	p.text.WriteString(Printable(fmt.Sprintf(format, args...)) + "\n")
}

// Show adds a table.
func (p *Page) Show(title string, t table.Table) {
	p.Sayf("%s", title)
	_ = Aligned(&p.text, sink.Result{Table: t}) // a buffer takes every write
	p.Sayf("")
}

// ShowHead adds the first rows of a table, and says how to get the rest.
func (p *Page) ShowHead(title string, t table.Table, rows int) {
	p.Show(title, t.Head(rows))
	if t.Len() > rows {
		p.ReferToFile(t.Len())
	}
}

// ReferToFile says how to get all rows.
func (p *Page) ReferToFile(rows int) {
	p.Sayf("For all %s rows, add -o FILE.tsv or pipe the output.", humanize.Comma(int64(rows)))
}

// Encode is a [sink.Encoder] that writes the page.
func (p *Page) Encode(w io.Writer, _ sink.Result) error {
	_, err := w.Write(p.text.Bytes())
	return err
}

// Sideways turns a table of few rows and many columns into readable text with a
// line for each column. A first column of text gives the headings.
func Sideways(t table.Table) table.Table {
	headings := make([]string, t.Len())
	if len(t) > 0 && t[0].Kind == table.Text {
		headings, t = t[0].Texts, t[1:]
	}
	turned := table.Table{{Kind: table.Text, Texts: t.Names()}}
	for row, heading := range headings {
		cells := []string{Printable(heading)}
		for i := range t {
			cells = append(cells, readable(&t[i], row))
		}
		cells = pad(cells, true)
		turned = append(turned, table.Column{Name: cells[0], Kind: table.Text, Texts: cells[1:]})
	}
	return turned
}
