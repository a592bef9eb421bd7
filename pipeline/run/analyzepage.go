package run

import (
	"cmp"
	"slices"
	"strings"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

// What fits a terminal.
const (
	pageRows     = 30
	pageColumns  = 14
	sidewaysRows = 6
)

func (t *task) drawAnalysis(page *tabular.Page, s *study.Study, rows, figures table.Table) {
	switch {
	case t.asksOnlyForFits():
		page.ShowOverview(s.Rows)
	case t.Table == "words" && len(rows) > pageColumns:
		page.Show("The burstiest words", tabular.Sideways(rows.Pick(burstiest(s.Rows, sidewaysRows))))
		page.ReferToFile(rows.Len())
	case t.Table == "words":
		page.ShowHead("Words, burstiest first", rows.Pick(burstiest(s.Rows, rows.Len())), pageRows)
	case t.Table != "figures":
		page.ShowHead("The table "+t.Table, rows, 2*pageRows)
	}
	if figures != nil {
		page.Show("The corpus in figures (o1 to o7 are octiles)", tabular.Sideways(figures))
	}
}

// showsWords reports whether a terminal gets the words of --word in prose, in place of a table.
func (t *task) showsWords() bool {
	return len(t.Word) > 0 && t.asksOnlyForFits() && t.out.PrintsReadably()
}

func (t *task) drawSlices(page *tabular.Page, rows, digests table.Table) {
	switch {
	case t.Table == "figures":
		page.Show("Figures by "+string(t.By), rows.Select(mainFigures("slice")...))
	case t.Table != "words" || rows.Len() <= 2*pageRows:
		page.ShowHead("By "+string(t.By), rows, 2*pageRows)
	default:
		page.Show("By "+string(t.By)+" (--words FILE follows a few words)", digests)
		page.ReferToFile(rows.Len())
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
