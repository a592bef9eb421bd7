package report

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"wordburst/internal/pipeline/barcode"
	"wordburst/internal/sink/figure"
	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/table"
)

// Data is all that the page's script shows. page/types.js describes its JSON.
type Data struct {
	Corpora []Profile `json:"corpora"`
	Edges   []uint64  `json:"edges"`
	Classes []string  `json:"classes"`
}

// NewData returns the data of some corpora.
func NewData(corpora ...Profile) Data {
	names, _ := figure.ClassLegend()
	return Data{corpora, recur.Edges, names}
}

// A Profile holds a study's words and figures, and nothing of a post but its date.
type Profile struct {
	Name     string         `json:"name"`
	Length   uint64         `json:"length"`
	Lexicon  string         `json:"lexicon"`
	Facts    []Fact         `json:"facts"`
	Notes    []string       `json:"notes,omitempty"`
	Keywords []string       `json:"keywords,omitempty"`
	Columns  []column       `json:"columns"`
	Curves   []curves       `json:"curves"` // by row
	Ruler    *barcode.Ruler `json:"ruler,omitempty"`
	Periods  [][2]int64     `json:"periods,omitempty"` // the start and the words of each
	Bursts   *Bursts        `json:"bursts,omitempty"`
}

var furtherColumns = []string{"beta_lo", "beta_hi", "posts", "threads", "authors"}

// Describe measures a subject, whose study may be of a summary alone. account may be nil.
func Describe(ctx context.Context, s figure.Subject, account *pipeline.Account) (c Profile, err error) {
	c = Profile{Name: s.Name, Length: s.Summary.Length, Lexicon: s.LexiconName, Curves: curvesOf(s.Study)}
	c.Columns, err = columnsOf(ctx, s)
	if err != nil {
		return c, err
	}
	c.Keywords, err = keywordsOf(ctx, s)
	if err != nil {
		return c, err
	}
	c.Facts, err = factsOf(ctx, s.Study, account)
	if err != nil {
		return c, err
	}
	if why := s.Lacks("arf"); why != nil {
		c.Notes = append(c.Notes, fmt.Sprintf("Left out barcodes: %v.", why))
		return c, nil
	}
	c.Ruler = new(barcode.RulerOf(s.Study))
	return c, cmp.Or(addBarcodes(ctx, s.Study, c.Curves), c.addRates(ctx, s.Study))
}

func keywordsOf(ctx context.Context, s figure.Subject) (words []string, err error) {
	rows, err := s.Keywords(ctx)
	for _, row := range rows {
		words = append(words, row.Text)
	}
	return words, err
}

// A column holds a table's cells as files do, with null for an empty one.
type column struct {
	Name  string `json:"name"`
	Cells any    `json:"cells"`
}

func columnsOf(ctx context.Context, s figure.Subject) (columns []column, err error) {
	t, err := s.Study.Words(ctx, furtherColumns...)
	classes := table.Floats("class", s.Rows, func(r *fit.Row) float64 { return orEmpty(s.Lexicon.Class(r.Text)) })
	for _, c := range slices.Concat(t, table.Table{classes}) {
		columns = append(columns, column{c.Name, cellsOf(&c, len(s.Rows))})
	}
	return columns, err
}

func orEmpty(class int) float64 {
	if class == 0 {
		return math.NaN()
	}
	return float64(class)
}

func cellsOf(c *table.Column, rows int) any {
	if c.Kind == table.Text {
		return c.Texts
	}
	cells := make([]json.RawMessage, rows) // nil is written as null
	for row := range cells {
		cells[row] = c.Append(nil, row)
	}
	return cells
}
