//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
)

func TestInterruptLeavesNoFile(t *testing.T) {
	for _, name := range []string{"analyze", "words"} {
		folder := t.TempDir()
		command := exec.Command("wordburst", name, "-", "-o", filepath.Join(folder, "out.tsv"))
		stdin, _ := command.StdinPipe() // it stays open, so the command is blocked in a read
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(stdin, strings.Repeat("more than a pipe holds\n", 300_000))
		_ = command.Process.Signal(os.Interrupt)
		status := exitStatus(command.Wait())
		if left, _ := os.ReadDir(folder); status != exitInterrupted || len(left) > 0 {
			t.Errorf("%s: status %d, leaving %v", name, status, left)
		}
	}
}

func TestHeadEndsItQuietly(t *testing.T) {
	printed, err := exec.Command("sh", "-c", `wordburst words "$0" | head -n 1`, corpustest.Opticks(t)).CombinedOutput()
	if string(printed) != "produced\n" {
		t.Errorf("%q, %v", printed, err)
	}
}

func TestAFullDiskIsAClearErrorAndLeavesNoSpill(t *testing.T) {
	spill := t.TempDir()
	command := exec.Command("sh", "-c", "ulimit -f 100; exec wordburst analyze --memory 64MiB -")
	command.Env = append(os.Environ(), "TMPDIR="+spill)
	command.Stdin = strings.NewReader(strings.Repeat(`{"text":"`+strings.Repeat("a ", 10_000)+"\"}\n", 700))
	printed, err := command.CombinedOutput()
	if left, _ := os.ReadDir(spill); exitStatus(err) != exitFailed || !strings.Contains(string(printed), "set TMPDIR") || len(left) > 0 {
		t.Errorf("%s (%v), leaving %v", printed, err, left)
	}
}
