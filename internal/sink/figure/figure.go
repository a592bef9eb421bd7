// Package figure defines each figure once, as charts of a study. The plot command
// writes them to files, and the report embeds them.
package figure

import (
	"context"
	"slices"
	"strings"

	"wordburst/internal/pipeline/keyword"
	"wordburst/internal/pipeline/lexicon"
	"wordburst/internal/sink/chart"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
)

// A Subject is a corpus to draw.
type Subject struct {
	*study.Study
	Name        string
	Lexicon     lexicon.Lexicon
	LexiconName string
	Words       []string // the words to single out, if any
}

// Keywords returns the rows of the best few keywords.
func (s Subject) Keywords(ctx context.Context) (rows []fit.Row, err error) {
	const most = 24
	hasRow := map[string]bool{}
	for _, row := range s.Rows {
		hasRow[row.Text] = true
	}
	keywords, err := keyword.Words(ctx, s.Study, fit.Selection{Only: hasRow}, most)
	for _, k := range keywords {
		rows = append(rows, k.Row)
	}
	return rows, err
}

// whyEmpty is the reason for a figure with nothing in it.
func (s Subject) whyEmpty() study.Refusal {
	if len(s.Words) > 0 {
		return "the chosen words have too few gaps; give more text, or commoner words"
	}
	return "too few words have a fit; give more text, or a lower --min-count"
}

// A Figure is one kind of picture of one or more corpora.
type Figure struct {
	Kind
	Compared bool // the charts are named after their corpora
	Charts   []chart.Chart

	alike map[[2]string][]int // the indexes of the corpora's charts, by their own title and the label of x
}

// Add draws one more corpus. A [study.Refusal] says why it has no such figure.
func (f *Figure) Add(ctx context.Context, s Subject) error {
	charts, err := f.charts(ctx, s)
	if err != nil {
		return err
	}
	charts = slices.DeleteFunc(charts, func(c chart.Chart) bool { return c.Empty() })
	if len(charts) == 0 {
		return s.whyEmpty()
	}
	for _, c := range charts {
		if f.Compared && f.overlaid {
			f.overlay(c, s.Name)
			continue
		}
		f.Charts = append(f.Charts, c)
		if f.Compared {
			f.setBeside(s.Name)
		}
	}
	return nil
}

// setBeside names the latest chart after its corpus, and gives it the same axes as its like of the others.
func (f *Figure) setBeside(name string) {
	if f.alike == nil {
		f.alike = map[[2]string][]int{}
	}
	latest := &f.Charts[len(f.Charts)-1]
	kind := [2]string{latest.Title, latest.X.Label}
	f.alike[kind] = append(f.alike[kind], len(f.Charts)-1)
	latest.Title = strings.TrimSuffix(name+": "+latest.Title, ": ")
	var charts []*chart.Chart
	for _, i := range f.alike[kind] {
		charts = append(charts, &f.Charts[i])
	}
	chart.ShareAxes(charts...)
}

// overlay adds the last series of a corpus's chart to the one that all share.
func (f *Figure) overlay(c chart.Chart, name string) {
	if f.Charts == nil {
		f.Charts = []chart.Chart{{X: c.X, Y: c.Y}}
	}
	shared, last := &f.Charts[0], c.Series[len(c.Series)-1]
	shared.Add(name, last.Mark, colourOf(len(shared.Series)), last.Points...)
}
