package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink"
	"wordburst/sink/tabular"
)

// What fits a terminal.
const (
	pageRows     = 30
	pageColumns  = 14
	sidewaysRows = 6
)

func (c *analyzeCommand) draw(page *tabular.Page, s *study.Study, t, figures table.Table) {
	switch {
	case c.asksOnlyForFits():
		page.ShowOverview(s.Rows)
	case c.Table == "words" && len(t) > pageColumns:
		page.Show("The burstiest words", tabular.Sideways(t.Pick(burstiest(s.Rows, sidewaysRows))))
		page.ReferToFile(t.Len())
	case c.Table == "words":
		page.ShowHead("Words, burstiest first", t.Pick(burstiest(s.Rows, t.Len())), pageRows)
	case c.Table != "figures":
		page.ShowHead("The table "+c.Table, t, 2*pageRows)
	}
	if figures != nil {
		page.Show("The corpus in figures (o1 to o7 are octiles)", tabular.Sideways(figures))
	}
}

// showsWords reports whether a terminal gets the words of --word in prose, in place of a table.
func (c *analyzeCommand) showsWords() bool {
	return len(c.Word) > 0 && c.asksOnlyForFits() && c.printsReadably()
}

func (c *analyzeCommand) deliverWords(ctx context.Context, s *study.Study, result sink.Result, stats finding) error {
	var words tabular.Page
	if err := words.ShowWords(ctx, s); err != nil {
		return err
	}
	return c.deliver(ctx, result, stats, func(page *tabular.Page) { *page = words })
}

func (c *analyzeCommand) drawSlices(page *tabular.Page, t, digests table.Table) {
	switch {
	case c.Table == "figures":
		page.Show("Figures by "+string(c.By), t.Select(mainFigures("slice")...))
	case c.Table != "words" || t.Len() <= 2*pageRows:
		page.ShowHead("By "+string(c.By), t, 2*pageRows)
	default:
		page.Show("By "+string(c.By)+" (--words FILE follows a few words)", digests)
		page.ReferToFile(t.Len())
	}
}

func mainFigures(label string) []string {
	return []string{label, "words", "fitted", "poor", "beta_o1", "beta_median", "beta_o7", "r2_median", "r2_exp_median"}
}

// burstiest returns the indices of at most n rows, those without a fit last.
func burstiest(rows []fit.Row, n int) []int {
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(-rows[b].Larger(), -rows[a].Larger()) })
	return order[:min(n, len(order))]
}

// digest sums a study up in one line.
func digest(s *study.Study) table.Table {
	words := fit.Table(s.Rows).Select("word").Pick(burstiest(s.Rows, 5))[0].Texts
	return table.Table{
		table.Count("words", s.Summary.Length), table.Count("rows", len(s.Rows)),
		table.Figure("beta_median", octile.Of(s.Rows, func(r *fit.Row) float64 { return r.Beta }).Median()),
		{Name: "burstiest", Kind: table.Text, Texts: []string{strings.Join(words, " ")}},
	}
}
