package report

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"wordburst/internal/pipeline/barcode"
	"wordburst/internal/pipeline/lexicon"
	"wordburst/internal/sink/figure"
	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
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

// A Profile holds a study's words and figures. Only its bursts' subjects hold any more of a post than its date.
type Profile struct {
	Name     string   `json:"name"`
	Length   uint64   `json:"length"`
	Lexicon  string   `json:"lexicon"`
	Facts    []Fact   `json:"facts"`
	Notes    []string `json:"notes,omitempty"`
	Keywords []string `json:"keywords,omitempty"`
	// Phrases have the last rows, and are no part of the table.
	Phrases []string          `json:"phrases,omitempty"`
	Columns []column          `json:"columns"`
	Curves  map[string]curves `json:"curves"` // by word
	Rare    rare              `json:"rare"`
	Ruler   *barcode.Ruler    `json:"ruler,omitempty"`
	Periods [][2]int64        `json:"periods,omitempty"` // the start and the words of each
	Bursts  *Bursts           `json:"bursts,omitempty"`
}

// WithCurves returns the profile with the curves of some words alone.
func (c Profile) WithCurves(words ...string) Profile {
	all := c.Curves
	c.Curves = map[string]curves{}
	for _, word := range words {
		if own, found := all[word]; found {
			c.Curves[word] = own
		}
	}
	return c
}

var furtherColumns = []string{"beta_lo", "beta_hi", "posts", "threads", "authors"}

// Describe measures a subject, whose study may be of a summary alone. account may be nil.
func Describe(ctx context.Context, s figure.Subject, account *pipeline.Account, scope Scope) (c Profile, err error) {
	c = Profile{Name: s.Name, Length: s.Summary.Length, Lexicon: s.LexiconName}
	c.Facts, err = factsOf(ctx, s.Study, account)
	if err != nil {
		return c, err
	}
	listed, drawn, err := c.choose(ctx, s, scope)
	if err != nil {
		return c, err
	}
	c.Rare = rareOf(s.Summary, listed.Rows, scope)
	c.Columns, err = columnsOf(ctx, listed, s.Lexicon)
	if err != nil {
		return c, err
	}
	return c, c.addCurves(ctx, drawn)
}

// A column holds a table's cells as files do, with null for an empty one.
type column struct {
	Name  string `json:"name"`
	Cells any    `json:"cells"`
}

func columnsOf(ctx context.Context, s *study.Study, labels lexicon.Lexicon) (columns []column, err error) {
	t, err := s.Words(ctx, furtherColumns...)
	classes := table.Floats("class", s.Rows, func(r *fit.Row) float64 { return orEmpty(labels.Class(r.Text)) })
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
