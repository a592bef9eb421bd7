package study_test

import (
	"math"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"wordburst/internal/runtest"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/run"
)

// scripts/oracle makes this archive, and the tables beside it.
const oraclePosts = "testdata/oracle/posts.jsonl.gz"

type settings = pipeline.Settings

func analyze(t *testing.T, s settings) []map[string]string {
	t.Helper()
	s.Repeats = "keep" // most of its words are one filler
	return runtest.Rows(t, "analyze", oraclePosts, s)
}

func TestEveryTableAgreesWithNumpyAndScipy(t *testing.T) {
	filler, one := runtest.WordList(t, "xx"), runtest.WordList(t, "ba")
	const lexicon = "testdata/oracle/lexicon.tsv"
	for name, c := range map[string]struct {
		command string
		settings
	}{
		"words":        {"analyze", settings{ExcludeWords: filler, Diagnostics: true}},
		"intra-thread": {"analyze", settings{ExcludeWords: filler, Diagnostics: true, Collation: "intra-thread"}},
		"figures":      {"analyze", settings{ExcludeWords: filler, Table: "figures"}},
		"residuals":    {"analyze", settings{ExcludeWords: filler, Table: "residuals"}},
		"distribution": {"analyze", settings{Words: one, Table: "distribution"}},
		"correlation":  {"analyze", settings{Words: one, Table: "correlation"}},
		"cutoff":       {"analyze", settings{Words: one, Table: "cutoff"}},
		"growth":       {"analyze", settings{Words: one, Table: "growth"}},
		"windows":      {"analyze", settings{Words: one, Table: "windows"}},
		"classes":      {"classes", settings{Lexicon: lexicon}},
		"variance":     {"classes", settings{Lexicon: lexicon, Table: "figures"}},
		"differences":  {"compare", settings{ExcludeWords: filler, By: "halves"}},
	} {
		t.Run(name, func(t *testing.T) {
			want := runtest.ParseTable(runtest.ReadFile(t, filepath.Join("testdata", "oracle", name+".tsv")))
			c.Repeats = "keep"
			runtest.ExpectCells(t, runtest.Rows(t, c.command, oraclePosts, c.settings), want)
		})
	}
}

func TestASummaryGivesTheSameMeasuresAsItsText(t *testing.T) {
	summary := filepath.Join(t.TempDir(), "posts.wbs")
	runtest.Do(t, run.Request{Inputs: []string{oraclePosts}, Outputs: []string{summary}, Repeats: "keep"})
	fromSummary := runtest.Rows(t, "analyze", summary, settings{Diagnostics: true})
	if _, has := fromSummary[0]["memory"]; !has {
		t.Error("the summary gave no further columns")
	}
	runtest.ExpectCells(t, analyze(t, settings{Diagnostics: true}), fromSummary)
}

func TestEachColumnIsTheSameWhenAskedForAlone(t *testing.T) {
	all := analyze(t, settings{Diagnostics: true})
	for column := range all[0] {
		alone := analyze(t, settings{Columns: []string{column}})
		if _, has := alone[0][column]; !has {
			t.Errorf("--columns %s left it out", column)
		}
		runtest.ExpectCells(t, all, alone)
	}
}

func TestASliceIsAnalysedAsIfItStoodAlone(t *testing.T) {
	sliced := slices.DeleteFunc(analyze(t, settings{Diagnostics: true, By: "year"}), func(row map[string]string) bool { return row["slice"] != "2002" })
	year := func(n int) pipeline.Date { return pipeline.Date{Time: time.Date(n, 1, 1, 0, 0, 0, 0, time.UTC)} }
	runtest.ExpectCells(t, sliced, analyze(t, settings{Diagnostics: true, Since: year(2002), Until: year(2003), MinPosts: 1}))
}

func TestTheTableOfCollationsRepeatsTheirRuns(t *testing.T) {
	one := runtest.WordList(t, "ba")
	rows := analyze(t, settings{Words: one, Table: "collations"})
	if len(rows) != 6 {
		t.Fatalf("%d collations, want 6", len(rows))
	}
	for _, row := range rows {
		alone := analyze(t, settings{Words: one, Columns: []string{"mean_tau", "beta", "r2"}, Collation: collate.Collation(row["collation"])})
		runtest.ExpectCells(t, []map[string]string{row}, alone)
	}
}

func TestHistogramsCountEverythingOnce(t *testing.T) {
	sum := func(table, column, unit string) (total float64) {
		for _, row := range analyze(t, settings{Table: table}) {
			if row["unit"] == unit {
				total += runtest.Cell(row, column)
			}
		}
		return total
	}
	posts := float64(runtest.Do(t, run.Request{Inputs: []string{oraclePosts}}).Account.PostsUsed)
	if got := sum("lengths", "count", "post"); got != posts {
		t.Errorf("%v posts, want %v", got, posts)
	}
	if got := sum("lengths", "log_normal", "post"); math.Abs(got/posts-1) > 0.02 {
		t.Errorf("the log-normal expects %v posts, want about %v", got, posts)
	}
	if threads, words := sum("lengths", "count", "thread"), sum("histogram", "words", ""); threads != 60 || words != 20 {
		t.Errorf("%v threads and %v fitted words, want 60 and 20", threads, words)
	}
}
