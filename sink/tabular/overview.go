package tabular

import (
	"cmp"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/table"
)

const overviewRows = 15

// ShowOverview adds the burstiest and the most even words, or all of a few. A word
// ranks as bursty by the larger of its two estimates, and as even by the smaller.
func (p *Page) ShowOverview(rows []fit.Row) {
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b fit.Row) int { return cmp.Compare(-b.Larger(), -a.Larger()) }) // unfitted last
	if len(rows) <= 2*overviewRows {
		p.showRows("Words, burstiest first", rows)
		return
	}
	total := len(rows)
	rows = slices.DeleteFunc(rows, func(r fit.Row) bool { return r.Quality() == fit.None })
	burstiest, rest := rows[:min(len(rows), overviewRows)], rows[min(len(rows), overviewRows):]
	slices.SortStableFunc(rest, func(a, b fit.Row) int { return cmp.Compare(b.Smaller(), a.Smaller()) })
	p.showRows("Burstiest words (small β: they come in bursts)", burstiest)
	p.showRows("Most even words (β near 1: scattered as if by chance)", rest[:min(len(rest), overviewRows)])
	p.Sayf("For all %d words, add -o FILE.tsv or pipe the output.", total)
}

func (p *Page) showRows(title string, rows []fit.Row) {
	if len(rows) == 0 {
		return
	}
	columns := slices.DeleteFunc(fit.Table(rows), func(c table.Column) bool {
		return c.Name == "a" || c.Name == "beta_ml_se" || c.Name == "fit"
	})
	p.Show(title, append(columns, table.Texts("", rows, func(r *fit.Row) string {
		return map[fit.Quality]string{fit.Poor: "poor fit", fit.None: "too few long gaps to fit"}[r.Quality()]
	})))
}
