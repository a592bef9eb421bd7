package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

// checkTable compares a table with one from an independent implementation of the method.
func checkTable(t *testing.T, table, expectedPath string) {
	got, want := runtest.ParseTable(table), runtest.ParseTable(runtest.ReadFile(t, expectedPath))
	if len(got) != len(want) {
		t.Fatalf("%d rows, want %d", len(got), len(want))
	}
	for i, row := range want {
		for column, cell := range row {
			tolerance := map[string]float64{"count": -1, "beta_ml": 1e-3, "beta_ml_se": 1e-3}[column]
			if tolerance == 0 {
				tolerance = 1e-5
			}
			if near := math.Abs(runtest.Cell(got[i], column)/runtest.Cell(row, column)-1) <= tolerance; !near && got[i][column] != cell {
				t.Errorf("%s of %s is %q, want %q", column, row["word"], got[i][column], cell)
			}
		}
	}
}

func TestOpticksMatchesItsExpectedTable(t *testing.T) {
	checkTable(t, wordburst(t, "analyze", "--tokens=paper", corpustest.Opticks(t)), filepath.Join("testdata", "opticks.tsv"))
}

func TestBooksMatchTheirExpectedTables(t *testing.T) {
	books := corpustest.Dir(t, "books")
	for _, name := range []string{"war-and-peace", "pride-and-prejudice", "de-effi-briest.latin1", "ru-moskovia", "zh-hong-lou-meng"} {
		t.Run(name, func(t *testing.T) {
			title, encoding, found := strings.Cut(name, ".")
			if !found {
				encoding = "utf-8"
			}
			table := wordburst(t, "analyze", "--tokens=paper", "--encoding", encoding, filepath.Join(books, name+".txt"))
			checkTable(t, table, corpustest.Shared(t, filepath.Join("expected", "dependent", title+".tsv")))
		})
	}
}

func TestEveryWayInGivesTheSameBytes(t *testing.T) {
	folder, parts := t.TempDir(), t.TempDir()
	text := strings.Repeat(runtest.ReadFile(t, corpustest.Opticks(t)), 4) // several batches
	book := runtest.WriteFile(t, filepath.Join(folder, "book"), text)
	encoder, _ := zstd.NewWriter(nil)
	packed := runtest.WriteFile(t, filepath.Join(folder, "packed"), string(encoder.EncodeAll([]byte(text), nil)))
	for i, lines := range slices.Collect(slices.Chunk(strings.SplitAfter(text, "\n"), 1777)) {
		runtest.WriteFile(t, filepath.Join(parts, fmt.Sprint("part", i)), strings.Join(lines, ""))
	}
	want := wordburst(t, "analyze", "--workers=1", book)
	for name, way := range map[string]struct {
		args       []string
		stdin, env string
	}{
		"2 workers":  {args: []string{"--workers=2", book}},
		"7 workers":  {args: []string{"--workers=7", book}},
		"pipe":       {args: []string{"-"}, stdin: text},
		"zstd":       {args: []string{packed}},
		"files":      {args: []string{parts}},
		"its words":  {args: []string{"--tokens=whitespace", "-"}, stdin: wordburst(t, "words", book)},
		"plain twin": {args: []string{book}, env: "cpu.avx2=off"},
	} {
		command := exec.Command("wordburst", append([]string{"analyze"}, way.args...)...)
		command.Stdin, command.Env = strings.NewReader(way.stdin), append(os.Environ(), "GODEBUG="+way.env)
		if output(t, command) != want {
			t.Errorf("%s gives another table", name)
		}
	}
}

func TestAShuffledBookIsABagOfWords(t *testing.T) {
	book := filepath.Join(corpustest.Dir(t, "books"), "war-and-peace.txt")
	table := wordburst(t, "analyze", "--collation=random-words", book)
	if median := medianBeta(table); math.Abs(median-1) > 0.02 {
		t.Errorf("the median β is %.4f", median)
	}
	if wordburst(t, "analyze", "--collation=random-words", "--workers=7", book) != table {
		t.Error("the shuffle depends on the workers")
	}
}
