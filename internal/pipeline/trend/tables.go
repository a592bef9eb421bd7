package trend

import (
	"strings"

	"wordburst/pipeline/table"
)

// Table returns a row for each change.
func Table(rows []Change) table.Table {
	return table.Table{
		table.Texts("word", rows, func(c *Change) string { return c.Word }),
		table.Texts("change", rows, func(c *Change) string { return string(c.Kind) }),
		table.Texts("period_a", rows, func(c *Change) string { return c.A.Name }),
		table.Texts("period_b", rows, func(c *Change) string { return c.B.Name }),
		table.Ints("count_a", rows, func(c *Change) int64 { return int64(c.A.Count) }),
		table.Ints("count_b", rows, func(c *Change) int64 { return int64(c.B.Count) }),
		table.Floats("rate_a", rows, func(c *Change) float64 { return c.A.Rate() }),
		table.Floats("rate_b", rows, func(c *Change) float64 { return c.B.Rate() }),
		table.Floats("d_authors_a", rows, func(c *Change) float64 { return c.A.DAuthors }),
		table.Floats("d_authors_b", rows, func(c *Change) float64 { return c.B.DAuthors }),
		table.Floats("d_threads_a", rows, func(c *Change) float64 { return c.A.DThreads }),
		table.Floats("d_threads_b", rows, func(c *Change) float64 { return c.B.DThreads }),
		table.Floats("p", rows, func(c *Change) float64 { return c.P }),
		table.Floats("q", rows, func(c *Change) float64 { return c.Q }),
	}
}

// Digest returns a line for each period and kind of change, with its first few words.
func Digest(changes []Change) table.Table {
	const mostWords = 7
	type line struct {
		period string
		kind   Kind
	}
	var periods []string
	words := map[line][]string{}
	for i, c := range changes {
		if i == 0 || c.B.Period != changes[i-1].B.Period {
			periods = append(periods, c.B.Name)
		}
		words[line{c.B.Name, c.Kind}] = append(words[line{c.B.Name, c.Kind}], c.Word)
	}
	var lines []line
	for _, period := range periods {
		for _, kind := range []Kind{Arrived, Rose, Fell, Vanished} {
			if words[line{period, kind}] != nil {
				lines = append(lines, line{period, kind})
			}
		}
	}
	return table.Table{
		table.Texts("period", lines, func(l *line) string { return l.period }),
		table.Texts("change", lines, func(l *line) string { return string(l.kind) }),
		table.Ints("words", lines, func(l *line) int64 { return int64(len(words[*l])) }),
		table.Texts("the surest", lines, func(l *line) string { return strings.Join(words[*l][:min(len(words[*l]), mostWords)], ", ") }),
	}
}
