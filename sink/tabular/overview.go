package tabular

import (
	"cmp"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/table"
)

const overviewRows = 15

// ShowOverview adds the burstiest and the most even of the words that fit well, or all of a few. A
// word ranks as bursty by the larger of its two estimates, and as even by the smaller.
func (p *Page) ShowOverview(rows []fit.Row) {
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b fit.Row) int { return cmp.Compare(-b.Larger(), -a.Larger()) }) // unfitted last
	if len(rows) <= 2*overviewRows {
		p.showRows("Words, burstiest first", rows)
		return
	}
	good := slices.DeleteFunc(slices.Clone(rows), func(r fit.Row) bool { return r.Quality() != fit.Good })
	n := min((len(good)+1)/2, overviewRows)
	burstiest, rest := good[:n], good[n:]
	slices.SortStableFunc(rest, func(a, b fit.Row) int { return cmp.Compare(b.Smaller(), a.Smaller()) })
	p.showRows("Burstiest words (small β: they come in bursts)", burstiest)
	p.showRows("Most even words (β near 1: scattered as if by chance)", rest[:min(len(rest), overviewRows)])
	p.Sayf("These are ranked among the %d words that fit well. For all %d words, add -o FILE.tsv or pipe the output.", len(good), len(rows))
}

func (p *Page) showRows(title string, rows []fit.Row) {
	if len(rows) == 0 {
		return
	}
	columns := slices.DeleteFunc(fit.Table(rows), func(c table.Column) bool {
		return c.Name == "a" || c.Name == "beta_ml_se" || c.Name == "fit"
	})
	p.Show(title, append(columns, table.Texts("", rows, func(r *fit.Row) string {
		return map[fit.Quality]string{fit.Poor: "poor fit", fit.Confined: "confined to part of the text", fit.None: "too few long gaps to fit"}[r.Quality()]
	})))
}
