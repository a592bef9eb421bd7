package main

import (
	"errors"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/broker"
	"wordburst/internal/runtest"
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
	return runtest.WriteFile(t, filepath.Join(t.TempDir(), "posts.jsonl"), strings.Join(lines, "\n")+"\n")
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

func medianOf(values []float64) float64 {
	values = slices.DeleteFunc(values, math.IsNaN)
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

func medianBeta(table string) float64 {
	var betas []float64
	for _, row := range runtest.ParseTable(table) {
		betas = append(betas, runtest.Cell(row, "beta"))
	}
	return medianOf(betas)
}

func rowOf(t *testing.T, table, word string) map[string]string {
	t.Helper()
	for _, row := range runtest.ParseTable(table) {
		if row["word"] == word {
			return row
		}
	}
	t.Fatalf("no row for %q", word)
	return nil
}
