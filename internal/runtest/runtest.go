// Package runtest helps tests to carry out requests and to read their tables.
package runtest

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"wordburst/pipeline"
	"wordburst/pipeline/run"
)

// Do carries out a request, which must succeed.
func Do(t *testing.T, request run.Request) *run.Result {
	t.Helper()
	result, err := run.Do(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Rows returns the table of a command on one input, as a TSV file holds it.
func Rows(t *testing.T, command, input string, settings pipeline.Settings) []map[string]string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table.tsv")
	Do(t, run.Request{Command: command, Inputs: []string{input}, Outputs: []string{path}, Settings: settings})
	return ParseTable(ReadFile(t, path))
}

// ReadFile returns what a file holds.
func ReadFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// WriteFile returns the path that it wrote.
func WriteFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// WordList returns the path of a file of words.
func WordList(t *testing.T, words string) string {
	t.Helper()
	return WriteFile(t, filepath.Join(t.TempDir(), "words.txt"), words)
}

// ParseTable returns the rows of a TSV table, each by column name.
func ParseTable(text string) (rows []map[string]string) {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	names := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[names[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// Cell returns a number, or NaN.
func Cell(row map[string]string, column string) float64 {
	value, err := strconv.ParseFloat(row[column], 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// ExpectCells compares the wanted columns, numbers to the digits that files hold.
func ExpectCells(t *testing.T, got, want []map[string]string) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d rows, want %d, and some", len(got), len(want))
	}
	for i, row := range want {
		for column, cell := range row {
			actual, present := got[i][column]
			wanted := Cell(row, column)
			if !present || actual != cell && !(math.Abs(Cell(got[i], column)-wanted) <= 1e-6*math.Abs(wanted)+1e-12) {
				t.Errorf("row %d: %s is %q, want %q", i+1, column, actual, cell)
			}
		}
	}
}
