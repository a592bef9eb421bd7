//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

func TestTheTutorialShowsWhatItsCommandsPrint(t *testing.T) {
	archive, folder := corpustest.Dir(t, "r-devel"), t.TempDir()
	if err := os.Symlink(archive, filepath.Join(folder, "r-devel")); err != nil {
		t.Fatal(err)
	}
	steps := manualCode.FindAllStringSubmatch(runtest.ReadFile(t, "../../docs/tutorial.md"), -1)
	if len(steps) < 5 {
		t.Fatalf("only %d steps were found", len(steps))
	}
	for _, step := range steps {
		command, shown, _ := strings.Cut(strings.TrimPrefix(step[2], "$ "), "\n")
		shell := exec.Command("sh", "-c", command+" 2>&1")
		shell.Dir = folder
		printed := output(t, shell)
		for line := range strings.Lines(shown) {
			if !strings.Contains(printed, line) {
				t.Errorf("%s does not print %q, but:\n%s", command, line, printed)
			}
		}
	}
}
