package main

import (
	"math"
	"path/filepath"
	"strings"
	"testing"
)

// scripts/oracle makes this archive, and the tables beside it.
const oraclePosts = "testdata/oracle/posts.jsonl.gz"

func TestEveryTableAgreesWithNumpyAndScipy(t *testing.T) {
	all, one := "--exclude-words="+wordList(t, "xx"), "--words="+wordList(t, "ba")
	const lexicon = "--lexicon=testdata/oracle/lexicon.tsv"
	for name, args := range map[string][]string{
		"words":        {"analyze", all, "--diagnostics"},
		"intra-thread": {"analyze", all, "--diagnostics", "--collation=intra-thread"},
		"figures":      {"analyze", all, "--table=figures"},
		"residuals":    {"analyze", all, "--table=residuals"},
		"distribution": {"analyze", one, "--table=distribution"},
		"correlation":  {"analyze", one, "--table=correlation"},
		"cutoff":       {"analyze", one, "--table=cutoff"},
		"growth":       {"analyze", one, "--table=growth"},
		"windows":      {"analyze", one, "--table=windows"},
		"classes":      {"classes", lexicon},
		"variance":     {"classes", lexicon, "--table=figures"},
		"differences":  {"compare", all, "--by=halves"},
	} {
		t.Run(name, func(t *testing.T) {
			want := parseTable(readFile(t, filepath.Join("testdata", "oracle", name+".tsv")))
			expectCells(t, parseTable(wordburst(t, append(args, oraclePosts)...)), want)
		})
	}
}

func TestASummaryGivesTheSameMeasuresAsItsText(t *testing.T) {
	summary := filepath.Join(t.TempDir(), "posts.wbs")
	fromText := parseTable(wordburst(t, "analyze", oraclePosts, "--diagnostics", "-o", summary, "-o", "-"))
	fromSummary := parseTable(wordburst(t, "analyze", summary, "--diagnostics"))
	if _, has := fromSummary[0]["memory"]; !has {
		t.Error("the summary gave no further columns")
	}
	expectCells(t, fromText, fromSummary)
}

func TestEachColumnIsTheSameWhenAskedForAlone(t *testing.T) {
	all := parseTable(wordburst(t, "analyze", oraclePosts, "--diagnostics"))
	for column := range all[0] {
		alone := parseTable(wordburst(t, "analyze", oraclePosts, "--columns", column))
		if _, has := alone[0][column]; !has {
			t.Errorf("--columns %s left it out", column)
		}
		expectCells(t, all, alone)
	}
}

func TestASliceIsAnalysedAsIfItStoodAlone(t *testing.T) {
	var sliced []map[string]string
	for _, row := range parseTable(wordburst(t, "analyze", oraclePosts, "--diagnostics", "--by=year")) {
		if row["slice"] == "2002" {
			sliced = append(sliced, row)
		}
	}
	expectCells(t, sliced, parseTable(wordburst(t, "analyze", oraclePosts, "--diagnostics", "--since=2002", "--until=2003", "--min-posts=1")))
}

func TestTheTableOfCollationsRepeatsTheirRuns(t *testing.T) {
	one := "--words=" + wordList(t, "ba")
	rows := parseTable(wordburst(t, "analyze", oraclePosts, one, "--table=collations"))
	if len(rows) != 6 {
		t.Fatalf("%d collations, want 6", len(rows))
	}
	for _, row := range rows {
		alone := wordburst(t, "analyze", oraclePosts, one, "--columns=mean_tau,beta,r2", "--collation", row["collation"])
		expectCells(t, []map[string]string{row}, parseTable(alone))
	}
}

func TestHistogramsCountEverythingOnce(t *testing.T) {
	sum := func(table, column, unit string) (total float64) {
		for _, row := range parseTable(wordburst(t, "analyze", oraclePosts, "--table", table)) {
			if row["unit"] == unit {
				total += cellValue(row, column)
			}
		}
		return total
	}
	posts := float64(strings.Count(wordburst(t, "words", "--posts", oraclePosts), "\n"))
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
