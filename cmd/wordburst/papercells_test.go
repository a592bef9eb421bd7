package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

// A wordRows is one word's rows of a table.
type wordRows []map[string]string

func (w wordRows) get(column string) float64 { return runtest.Cell(w[0], column) }

// at returns a column's value in the row that has a key.
func (w wordRows) at(column, keyColumn, key string) float64 {
	if i := slices.IndexFunc(w, func(row map[string]string) bool { return row[keyColumn] == key }); i >= 0 {
		return runtest.Cell(w[i], column)
	}
	return math.NaN()
}

// logs returns the logarithms of two columns at the fit points where both are positive.
func (w wordRows) logs(x, y string) (xs, ys []float64) {
	for _, row := range w {
		if row["fit_point"] == "yes" && runtest.Cell(row, x) > 0 && runtest.Cell(row, y) > 0 {
			xs, ys = append(xs, math.Log(runtest.Cell(row, x))), append(ys, math.Log(runtest.Cell(row, y)))
		}
	}
	return xs, ys
}

type wordTable []wordRows

func byWord(table string) (words wordTable) {
	for _, row := range runtest.ParseTable(table) {
		if n := len(words); n == 0 || words[n-1][0]["word"] != row["word"] {
			words = append(words, nil)
		}
		words[len(words)-1] = append(words[len(words)-1], row)
	}
	return words
}

func (t wordTable) each(value func(wordRows) float64) (values []float64) {
	for _, w := range t {
		values = append(values, value(w))
	}
	return values
}

func (t wordTable) median(value func(wordRows) float64) float64 { return medianOf(t.each(value)) }

// between returns the percentage of the words with a value that lies between two bounds.
func (t wordTable) between(lo, hi float64, value func(wordRows) float64) string {
	values := slices.DeleteFunc(t.each(value), math.IsNaN)
	all := len(values)
	inside := len(slices.DeleteFunc(values, func(v float64) bool { return v <= lo || v >= hi }))
	return fmt.Sprintf("%.0f%%", 100*float64(inside)/float64(all))
}

func ranks(values []float64) (ranks []float64) {
	sorted := slices.Sorted(slices.Values(values))
	for _, v := range values {
		rank, _ := slices.BinarySearch(sorted, v)
		ranks = append(ranks, float64(rank))
	}
	return ranks
}

// A paperColumn is one corpus's cells of docs/paper.md.
type paperColumn struct {
	*testing.T
	input []string
	index int
}

func (p paperColumn) table(flag string) wordTable {
	return byWord(wordburst(p.T, slices.Concat([]string{"analyze", flag}, p.input)...))
}

// expect looks for a figure in the row that starts with claim.
func (p paperColumn) expect(claim, format string, values ...any) {
	p.Helper()
	_, rest, _ := strings.Cut(runtest.ReadFile(p.T, "../../docs/paper.md"), "\n| "+claim)
	line, _, _ := strings.Cut(rest, "\n")
	cells, figure := strings.Split(strings.TrimSuffix(line, "|"), "|"), strings.ReplaceAll(fmt.Sprintf(format, values...), "-", "−")
	p.Logf("%s: %s", claim, figure)
	if len(cells) < -p.index || !strings.Contains(cells[len(cells)+p.index], figure) {
		p.Errorf("docs/paper.md lacks that figure in %q", line)
	}
}

// TestThePaperPage computes the figures of docs/paper.md that no column holds.
func TestThePaperPage(t *testing.T) {
	t.Run("newsgroup", func(t *testing.T) {
		p := paperColumn{t, []string{corpustest.Dir(t, "comp.lang.cobol"), "--config=paper-usenet", "--min-count=2000"}, -3}
		p.checkWords()
		p.checkCurves()
		p.checkRobustness("0.1")
		orders := p.checkShuffle()
		beta := func(collation string) float64 {
			return orders.median(func(w wordRows) float64 { return w.at("beta", "collation", collation) })
		}
		p.expect("The order of threads", "%.3f", orders.median(func(w wordRows) float64 {
			return math.Abs(w.at("beta", "collation", "random-threads") - w.at("beta", "collation", "threads"))
		}))
		p.expect("Nor does counting", "%.3f → %.3f", beta("threads"), beta("intra-thread"))
		p.expect("Shuffling posts", "%.3f → %.3f", beta("threads"), beta("random-posts"))
	})
	t.Run("novel", func(t *testing.T) {
		p := paperColumn{t, []string{filepath.Join(corpustest.Dir(t, "books"), "war-and-peace.txt"), "--config=paper-books"}, -2}
		p.checkWords()
		p.checkCurves()
		p.checkRobustness("0.5")
		p.checkShuffle()
		p.index = -1
		p.checkSurrogate()
	})
}

func (p paperColumn) checkWords() {
	words := slices.DeleteFunc(p.table("--diagnostics"), func(w wordRows) bool { return w[0]["fit"] == "none" })
	column := func(name string) func(wordRows) float64 { return func(w wordRows) float64 { return w.get(name) } }
	change := func(name string) func(wordRows) float64 {
		return func(w wordRows) float64 { return w.get(name) - w.get("beta") }
	}
	better := slices.DeleteFunc(slices.Clone(words), func(w wordRows) bool { return w.get("r2") <= w.get("r2_exp") })
	p.expect("Words for which it fits worse", " %d of", len(better))
	p.expect("β lies between", "%s", words.between(0.2, 0.9, column("beta")))
	p.expect("The A-score", "%.2f", stat.Correlation(ranks(words.each(column("beta"))), ranks(words.each(column("a_score"))), nil))
	p.expect("The fitted `a`", "%.2f", words.median(func(w wordRows) float64 { return w.get("a") / w.get("a_mean") }))
	p.expect("Likelihood gives", "%.3f", words.median(func(w wordRows) float64 { return math.Abs(change("beta_ml")(w)) }))
	p.expect("The hazard", "; %.2f", words.median(column("beta"))-1)
	p.expect("C(1)", "%s", words.between(-1, 0.2, column("memory")))
	p.expect("β₊ > β", "%s; %s", words.between(0, math.Inf(1), change("beta_plus")), words.between(math.Inf(-1), 0, change("beta_minus")))
	p.expect("Both are within", "%s", words.between(-1, 0.1, func(w wordRows) float64 {
		return max(math.Abs(change("beta_plus")(w)), math.Abs(change("beta_minus")(w)))
	}))
}

func (p paperColumn) checkCurves() {
	distributions, lags, windows := p.table("--table=distribution"), p.table("--table=correlation"), p.table("--table=windows")
	p.expect("The hazard", "%.2f;", distributions.median(func(w wordRows) float64 {
		xs, ys := w.logs("tau", "hazard")
		_, slope := stat.LinearRegression(xs, ys, nil, false)
		return slope
	}))
	p.expect("It fits worse", "%s", distributions.between(1, math.Inf(1), func(w wordRows) float64 {
		miss := func(model string) (squares float64) {
			seen, expected := w.logs("density", model)
			for i := range seen {
				squares += (seen[i] - expected[i]) * (seen[i] - expected[i])
			}
			return squares
		}
		return miss("density_za") / miss("density_weibull")
	}))
	at := func(lag string) float64 {
		return lags.median(func(w wordRows) float64 { return w.at("correlation", "lag", lag) })
	}
	p.expect("C(p)", "%.3f, %.3f, %.3f", at("1"), at("10"), at("100"))
	distance := func(model string) float64 {
		return windows.median(func(w wordRows) (sum float64) {
			for _, row := range w {
				sum += math.Abs(runtest.Cell(row, "share")-runtest.Cell(row, model)) / 2
			}
			return sum
		})
	}
	p.expect("Counts are not Poisson", "%.3f; %.3f; %.3f", distance("poisson"), distance("negative_binomial"), distance("weibull_renewal"))
}

func (p paperColumn) checkRobustness(settled string) {
	growth, cutoffs := p.table("--table=growth"), p.table("--table=cutoff")
	early := func(fraction string) func(wordRows) float64 {
		return func(w wordRows) float64 { return w.at("beta", "fraction", fraction) - w.at("beta", "fraction", "1") }
	}
	p.expect("β is within 0.1", "%s", growth.between(-0.1, 0.1, early(settled)))
	p.expect("A short text", "%+.3f", growth.median(early("0.1")))
	shift := func(column string) float64 {
		return cutoffs.median(func(w wordRows) float64 {
			return math.Abs(w.at(column, "cutoff", "200") - w.at(column, "cutoff", "10"))
		})
	}
	p.expect("Likelihood is the more", "%.3f; %.3f", shift("beta"), shift("beta_ml"))
}

func (p paperColumn) checkShuffle() wordTable {
	orders := p.table("--table=collations")
	p.expect("Shuffled words", "%.3f", orders.median(func(w wordRows) float64 { return w.at("beta", "collation", "random-words") }))
	return orders
}

func (p paperColumn) checkSurrogate() {
	table := wordburst(p.T, append([]string{"analyze"}, p.input...)...)
	original := wordRows(runtest.ParseTable(table))
	surrogate := byWord(wordburst(p.T, "analyze", simulated(p.T, runtest.WriteFile(p.T, filepath.Join(p.TempDir(), "beta.tsv"), table)), p.input[1]))
	change := func(w wordRows) float64 { return w.get("beta") - original.at("beta", "word", w[0]["word"]) }
	p.expect("A surrogate", "median change %.3f, median distance %.3f",
		surrogate.median(change), surrogate.median(func(w wordRows) float64 { return math.Abs(change(w)) }))
}
