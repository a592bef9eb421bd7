package main

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"wordburst/internal/broker"
)

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// wordburst runs the command, which must succeed, and returns its standard output.
func wordburst(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, exec.Command("wordburst", args...))
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, stderr.String())
	}
	return string(stdout)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// expectExit runs the command, and returns all that it printed, which must hold each mention.
func expectExit(t *testing.T, status int, args []string, mentions ...string) string {
	t.Helper()
	printed, err := exec.Command("wordburst", args...).CombinedOutput()
	if exitStatus(err) != status || slices.ContainsFunc(mentions, func(m string) bool { return !strings.Contains(string(printed), m) }) {
		t.Errorf("%v: got %v, want status %d and %q in:\n%s", args, err, status, mentions, printed)
	}
	return string(printed)
}

func postsFile(t *testing.T, lines ...string) string {
	return writeFile(t, filepath.Join(t.TempDir(), "posts.jsonl"), strings.Join(lines, "\n")+"\n")
}

func wordList(t *testing.T, words string) string {
	t.Helper()
	return writeFile(t, filepath.Join(t.TempDir(), "words.txt"), words)
}

// connect opens a topic until the test ends.
func connect(t *testing.T, address broker.Address) *broker.Topic {
	t.Helper()
	topic, err := broker.Open(address, broker.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(topic.Close)
	return topic
}

// parseTable returns the rows of a TSV table, each by column name.
func parseTable(text string) (rows []map[string]string) {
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

func cellValue(row map[string]string, column string) float64 {
	value, err := strconv.ParseFloat(row[column], 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

func medianOf(values []float64) float64 {
	values = slices.DeleteFunc(values, math.IsNaN)
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

func medianBeta(table string) float64 {
	var betas []float64
	for _, row := range parseTable(table) {
		betas = append(betas, cellValue(row, "beta"))
	}
	return medianOf(betas)
}

func rowOf(t *testing.T, table, word string) map[string]string {
	t.Helper()
	for _, row := range parseTable(table) {
		if row["word"] == word {
			return row
		}
	}
	t.Fatalf("no row for %q", word)
	return nil
}

// expectCells compares the wanted columns, numbers to the digits that files hold.
func expectCells(t *testing.T, got, want []map[string]string) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d rows, want %d, and some", len(got), len(want))
	}
	for i, row := range want {
		for column, cell := range row {
			actual, present := got[i][column]
			wanted := cellValue(row, column)
			if !present || actual != cell && !(math.Abs(cellValue(got[i], column)-wanted) <= 1e-6*math.Abs(wanted)+1e-12) {
				t.Errorf("row %d: %s is %q, want %q", i+1, column, actual, cell)
			}
		}
	}
}
