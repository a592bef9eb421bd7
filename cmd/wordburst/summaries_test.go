package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

// cutInTen writes a text's lines to ten files, and returns them in order.
func cutInTen(t *testing.T, folder, text string) (paths []string) {
	lines := strings.SplitAfter(text, "\n")
	for part := range slices.Chunk(lines, len(lines)/10+1) {
		paths = append(paths, runtest.WriteFile(t, filepath.Join(folder, fmt.Sprintf("part %d.txt", len(paths))), strings.Join(part, "")))
	}
	return paths
}

// tableAndSummary analyses inputs, and stores their summary.
func tableAndSummary(t *testing.T, summary string, inputs ...string) string {
	return wordburst(t, append([]string{"analyze", "-o", "-", "-o", summary}, inputs...)...) + runtest.ReadFile(t, summary)
}

func TestSummariesJoinInAnyGrouping(t *testing.T) {
	book, folder := filepath.Join(corpustest.Dir(t, "books"), "war-and-peace.txt"), t.TempDir()
	want := tableAndSummary(t, filepath.Join(folder, "direct.wbs"), book)
	var parts []string
	for _, path := range cutInTen(t, folder, runtest.ReadFile(t, book)) {
		wordburst(t, "analyze", path, "-o", path+".wbs")
		parts = append(parts, path+".wbs")
	}
	random := rand.New(rand.NewPCG(6, 1))
	for grouping := range 5 {
		left, got := slices.Clone(parts), ""
		for len(left) > 1 {
			n := len(left) // the first grouping is all at once
			if grouping > 0 {
				n = min(n, 2+random.IntN(grouping))
			}
			from, joined := random.IntN(len(left)-n+1), filepath.Join(folder, fmt.Sprintf("%d-%d.wbs", grouping, len(left)))
			got = tableAndSummary(t, joined, left[from:from+n]...)
			left = slices.Replace(left, from, from+n, joined)
		}
		if got != want {
			t.Errorf("grouping %d differs from the direct run", grouping)
		}
	}
}

func TestADamagedSummaryIsRefusedByName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "book.wbs")
	wordburst(t, "analyze", corpustest.Opticks(t), "-o", path)
	whole := runtest.ReadFile(t, path)
	for _, at := range []int{0, 3, 12, len(whole) / 2, len(whole) - 1} {
		for _, damaged := range []string{whole[:at], whole[:at] + whole[at+1:], whole[:at] + string([]byte{^whole[at]}) + whole[at+1:]} {
			said, err := exec.Command("wordburst", "analyze", runtest.WriteFile(t, path, damaged)).CombinedOutput()
			if exitStatus(err) != 1 || !strings.HasPrefix(string(said), "wordburst: "+path+": ") {
				t.Errorf("damage at byte %d: %v\n%.200s", at, err, said)
			}
		}
	}
}

// TestTheBatchRecipe runs the scripts that docs/summaries.md shows, with each
// system's way of numbering its tasks.
func TestTheBatchRecipe(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	blocks := regexp.MustCompile("(?s)```sh\n(#!/bin/sh\n# (\\S+?):.*?)```").FindAllStringSubmatch(runtest.ReadFile(t, "../../docs/summaries.md"), -1)
	book := corpustest.Opticks(t)
	for name, tasks := range map[string]string{
		"Slurm":      "for i in 9 8 7 6 5 4 3 2 1 0; do SLURM_ARRAY_TASK_ID=$i sh task.sh & done; wait",
		"Kubernetes": "for i in 9 8 7 6 5 4 3 2 1 0; do JOB_COMPLETION_INDEX=$i sh task.sh & done; wait",
		"parallel":   "seq 0 9 | parallel --will-cite sh task.sh",
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath("parallel"); err != nil && name == "parallel" {
				t.Skip(err)
			}
			folder := t.TempDir()
			shell := func(script string) *exec.Cmd {
				command := exec.Command("sh", "-c", script)
				command.Dir, command.Env = folder, append(os.Environ(), "HOME="+folder)
				return command
			}
			for _, block := range blocks {
				runtest.WriteFile(t, filepath.Join(folder, block[2]), block[1])
			}
			runtest.WriteFile(t, filepath.Join(folder, "parts.txt"), strings.Join(cutInTen(t, folder, runtest.ReadFile(t, book)), "\n")+"\n")
			output(t, shell(tasks+" && sh join.sh"))
			if runtest.ReadFile(t, filepath.Join(folder, "beta.tsv")) != wordburst(t, "analyze", book) {
				t.Error("the table is not that of the direct run")
			}
			if said, err := shell("rm summaries/7.wbs && sh join.sh").CombinedOutput(); err == nil || !strings.Contains(string(said), "7.wbs") {
				t.Errorf("without one task's summary: %v\n%s", err, said)
			}
		})
	}
}
