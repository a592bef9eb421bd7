package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

func expectPrinted(t *testing.T, row map[string]string, printed map[string]string) {
	t.Helper()
	for column, want := range printed {
		_, decimals, _ := strings.Cut(want, ".")
		if got := fmt.Sprintf("%.*f", len(decimals), runtest.Cell(row, column)); got != want {
			t.Errorf("%s is %s, want %s", column, got, want)
		}
	}
}

// The figures are those of Gries (2008).
func TestToyCorporaGiveThePublishedDispersions(t *testing.T) {
	folder, words := t.TempDir(), slices.Repeat([]string{"xx"}, 50)
	for _, position := range []int{2, 12, 14, 23, 25, 30, 32, 35, 38, 39, 42, 44, 45, 48, 50} {
		words[position-1] = "a"
	}
	toy := wordburst(t, "analyze", "--min-count=1", "--diagnostics", runtest.WordList(t, strings.Join(words, " ")))
	expectPrinted(t, rowOf(t, toy, "a"), map[string]string{"arf": "10.8", "ald": "0.628", "awt": "3.18"})

	for i, size := range []int{9, 10, 10, 10, 11} {
		runtest.WriteFile(t, filepath.Join(folder, fmt.Sprint(i, ".txt")), "a a"+strings.Repeat(" xx", size-2))
	}
	parts := wordburst(t, "analyze", "--min-count=1", "--diagnostics", folder)
	expectPrinted(t, rowOf(t, parts, "a"), map[string]string{"dp": "0.02", "dp_norm": "0.024", "juilland_d": "0.968"})
}

func TestWarAndPeaceGivesTheDocumentedFigures(t *testing.T) {
	book := filepath.Join(corpustest.Dir(t, "books"), "war-and-peace.txt")
	expectPrinted(t, runtest.ParseTable(wordburst(t, "analyze", book, "--tokens=paper", "--table=figures"))[0], map[string]string{"words": "564547", "rows": "632"})
	expectPrinted(t, rowOf(t, wordburst(t, "analyze", book, "--tokens=paper"), "voices"), map[string]string{"beta": "0.590", "mean_tau": "3948", "r2": "0.993"})
}

func TestANewsgroupFitsWellAndItsHalvesAgree(t *testing.T) {
	group := corpustest.Dir(t, "comp.lang.cobol")
	if r2 := runtest.Cell(runtest.ParseTable(wordburst(t, "analyze", group, "--min-count=2000", "--table=figures"))[0], "r2_median"); !(r2 >= 0.98) {
		t.Errorf("median R² is %v, want at least 0.98", r2)
	}
	shared := runtest.ParseTable(wordburst(t, "compare", group, "--by=halves"))
	agreeing := len(slices.DeleteFunc(slices.Clone(shared), func(row map[string]string) bool { return row["differs"] != "no" }))
	if len(shared) < 1000 || float64(agreeing) < 0.98*float64(len(shared)) {
		t.Errorf("%d of %d words agree, want 98%%", agreeing, len(shared))
	}
}

func simulated(t *testing.T, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "simulated.txt")
	wordburst(t, append([]string{"simulate", "-o", path}, args...)...)
	return path
}

func TestAnalyzeFindsTheSimulatedBetaWithinItsInterval(t *testing.T) {
	const words = 100
	for _, beta := range []float64{0.3, 0.6, 1} {
		text := simulated(t, "--mean-tau=1000", "--beta="+strings.Repeat(fmt.Sprint(beta, ","), words-1)+fmt.Sprint(beta))
		covered := 0
		for _, row := range runtest.ParseTable(wordburst(t, "analyze", text, "--columns=beta_lo,beta_hi")) {
			if runtest.Cell(row, "beta_lo") <= beta && beta <= runtest.Cell(row, "beta_hi") {
				covered++
			}
		}
		t.Logf("β = %v: %d of %d", beta, covered, words)
		if covered < 88 { // three standard errors below 95
			t.Errorf("%d of %d intervals hold β = %v", covered, words, beta)
		}
	}
}

func TestASurrogateKeepsLengthAndBeta(t *testing.T) {
	folder := t.TempDir()
	tables := []string{filepath.Join(folder, "t.tsv"), filepath.Join(folder, "t.csv"), filepath.Join(folder, "t.jsonl")}
	wordburst(t, "analyze", corpustest.Opticks(t), "-o", tables[0], "-o", tables[1], "-o", tables[2])
	text := simulated(t, tables[0])
	if runtest.ReadFile(t, text) != wordburst(t, "simulate", tables[1]) || runtest.ReadFile(t, text) != wordburst(t, "simulate", tables[2]) {
		t.Error("the format of the table changed the surrogate")
	}
	if got, want := strings.Count(runtest.ReadFile(t, text), "\n"), strings.Count(wordburst(t, "words", corpustest.Opticks(t)), "\n"); got != want {
		t.Errorf("%d words, want %d", got, want)
	}
	if got, want := medianBeta(wordburst(t, "analyze", text)), medianBeta(runtest.ReadFile(t, tables[0])); !(math.Abs(got-want) < 0.05) {
		t.Errorf("median β is %v, want about %v", got, want)
	}
}

func TestCompareFindsTheOneWordThatChanged(t *testing.T) {
	a := simulated(t, "--beta=0.5,0.5,0.8,0.8", "--mean-tau=300", "--seed=1")
	b := simulated(t, "--beta=0.5,0.8,0.8,0.8", "--mean-tau=300", "--seed=2")
	rows := runtest.ParseTable(wordburst(t, "compare", a, b, "--fdr=0.01"))
	if first := rows[0]; first["word"] != "wordb" || first["differs"] != "yes" || rows[1]["differs"] != "no" ||
		!(runtest.Cell(first, "difference_lo") < 0.3 && 0.3 < runtest.Cell(first, "difference_hi")) {
		t.Errorf("got %v", rows)
	}
}

func TestKeywordsPreferASharedTopicToAFlood(t *testing.T) {
	text := simulated(t, "--beta=0.25,0.4"+strings.Repeat(",0.8", 30), "--mean-tau=400")
	archive := func(authorOf func(post int, text string) int) string {
		var lines strings.Builder
		for i, words := range slices.Collect(slices.Chunk(strings.Fields(runtest.ReadFile(t, text)), 100)) {
			post := strings.Join(words, " ")
			fmt.Fprintf(&lines, `{"id":"p%d","time":%d,"author":"a%d","text":%q}`+"\n", i, 1e9+int64(i), authorOf(i, post), post)
		}
		return runtest.WriteFile(t, filepath.Join(t.TempDir(), "posts.jsonl"), lines.String())
	}
	keepRepeats := runtest.WriteFile(t, filepath.Join(t.TempDir(), "keep.yaml"), "repeats: keep") // most of the text is one filler
	flooded := archive(func(post int, text string) int {
		if strings.Contains(text, "worda ") {
			return 0
		}
		return post % 50
	})
	for input, want := range map[string]string{text: "worda", flooded: "wordb", archive(func(int, string) int { return 0 }): "worda"} {
		if got := runtest.ParseTable(wordburst(t, "keywords", input, "--config", keepRepeats))[0]["word"]; got != want {
			t.Errorf("%s: the best keyword is %s, want %s", input, got, want)
		}
	}
}

func TestFurtherTablesDoNotDependOnTheWorkers(t *testing.T) {
	book := corpustest.Opticks(t)
	for _, args := range [][]string{
		{"analyze", book, book, book, "--diagnostics"},
		{"analyze", book, book, book, "--diagnostics", "--collation=random-words", "--by=halves"},
		{"analyze", oraclePosts, "--repeats=keep", "--diagnostics", "--collation=random-posts", "--by=month", "--min-count=20"},
		{"keywords", book}, {"phrases", book, book, book}, {"explain", "the rays", book, book, book}, {"trends", oraclePosts, "--repeats=keep", "--by=month", "--fdr=0.9"},
		{"classes", book, "--table=words"}, {"compare", book, "--by=halves"},
	} {
		if wordburst(t, append(args, "--workers=1")...) != wordburst(t, append(args, "--workers=7", "--memory=64MiB")...) {
			t.Errorf("%v differs", args)
		}
	}
}

const oraclePosts = "../../pipeline/study/testdata/oracle/posts.jsonl.gz"
