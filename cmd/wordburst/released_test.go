package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/runtest"
)

// The fixture is "watch - --window 120d" under the first release, which had the paper's words and kept repeats.
func TestWatchGoesOnFromTheFirstReleaseWithNoNewFlag(t *testing.T) {
	state := t.TempDir()
	runtest.WriteFile(t, filepath.Join(state, "checkpoint"), runtest.ReadFile(t, "../../internal/live/checkpoint/testdata/version1.checkpoint"))
	args := []string{"watch", "-", "--state", state, "--window", "120d", "--min-count", "1"}
	for run := range 2 { // the second reads what the first wrote
		command := exec.Command("wordburst", args...)
		command.Stdin = strings.NewReader(`{"id":"14","parent":"13","time":1585749600,"text":"x http://tea.example"}` + "\n")
		if table := output(t, command); rowOf(t, table, "tea")["count"] != "6" || strings.Contains(table, "\nx\t") {
			t.Errorf("run %d:\n%s", run, table)
		}
	}
	expectExit(t, 1, append(args, "--tokens", "standard"), "made for another run")
}
