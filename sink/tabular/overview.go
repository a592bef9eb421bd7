package tabular

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/sink"
	"wordburst/table"
)

const overviewRows = 15

// Overview writes the burstiest and the most even words, or all of a few. A word
// ranks as bursty by the larger of its two estimates, and as even by the smaller.
func Overview(w io.Writer, rows []fit.Row) error {
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b fit.Row) int { return cmp.Compare(-b.Larger(), -a.Larger()) }) // unfitted last
	if len(rows) <= 2*overviewRows {
		return section(w, "Words, burstiest first", rows)
	}
	total := len(rows)
	rows = slices.DeleteFunc(rows, func(r fit.Row) bool { return r.Quality() == fit.None })
	burstiest, rest := rows[:min(len(rows), overviewRows)], rows[min(len(rows), overviewRows):]
	slices.SortStableFunc(rest, func(a, b fit.Row) int { return cmp.Compare(b.Smaller(), a.Smaller()) })
	if err := section(w, "Burstiest words (small β: they come in bursts)", burstiest); err != nil {
		return err
	}
	if err := section(w, "Most even words (β near 1: scattered as if by chance)", rest[:min(len(rest), overviewRows)]); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "For all %d words, add -o FILE.tsv or pipe the output.\n", total)
	return err
}

func section(w io.Writer, title string, rows []fit.Row) error {
	if len(rows) == 0 {
		return nil
	}
	columns := slices.DeleteFunc(fit.Table(rows), func(c table.Column) bool {
		return c.Name == "a" || c.Name == "beta_ml_se" || c.Name == "fit"
	})
	columns = append(columns, table.Texts("", rows, func(r *fit.Row) string {
		return map[fit.Quality]string{fit.Poor: "poor fit", fit.None: "too few long gaps to fit"}[r.Quality()]
	}))
	fmt.Fprintf(w, "%s\n", title)
	if err := Aligned(w, sink.Result{Table: columns}); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w)
	return err
}
