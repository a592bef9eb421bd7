package main

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline"
)

func TestArchivesAgreeWithTheirExpectedTables(t *testing.T) {
	for name, posts := range map[string]int64{"comp.lang.cobol": 167_778, "r-devel": 77_342 + 3*3 /* in three digests */} {
		statsPath := filepath.Join(t.TempDir(), "stats.json")
		betas := map[string]float64{}
		for _, row := range runtest.ParseTable(wordburst(t, "analyze", corpustest.Dir(t, name), "--tokens=paper", "--repeats=keep", "--code=keep", "--min-posts=2", "--stats", statsPath)) {
			betas[row["word"]] = runtest.Cell(row, "beta")
		}
		var differences []float64
		for _, row := range runtest.ParseTable(runtest.ReadFile(t, corpustest.Shared(t, filepath.Join("expected", name+".tsv")))) {
			differences = append(differences, math.Abs(betas[row["word"]]-runtest.Cell(row, "beta")))
		}
		if median := medianOf(differences); median >= 0.02 {
			t.Errorf("%s: β differs by a median of %.4f", name, median)
		}
		var stats pipeline.PostAccount
		err := json.Unmarshal([]byte(runtest.ReadFile(t, statsPath)), &stats)
		accounted := stats.PostsUsed
		for _, n := range stats.Dropped {
			accounted += n
		}
		if stats.PostsRead != posts || accounted != posts {
			t.Errorf("%s: %+v (%v), want %d posts", name, stats, err, posts)
		}
	}
}

func TestRepeatsOrderAndZoneDoNotMatter(t *testing.T) {
	folder := corpustest.Dir(t, "r-devel")
	reversed, _ := filepath.Glob(filepath.Join(folder, "*"))
	slices.Reverse(reversed)
	want := wordburst(t, "analyze", folder)
	for name, args := range map[string][]string{"twice": {folder, folder, "--memory=64MiB"}, "in reverse": append(reversed, "--workers=7")} {
		command := exec.Command("wordburst", append([]string{"analyze"}, args...)...)
		command.Env = append(os.Environ(), "TZ=America/Los_Angeles")
		if output(t, command) != want {
			t.Errorf("given %s, in another zone, it gives another table", name)
		}
	}
}

// Text S1, section I A.
func TestShufflingThreadsMattersLittleAndShufflingPostsMuch(t *testing.T) {
	median := func(collation string) float64 {
		return medianBeta(wordburst(t, "analyze", corpustest.Dir(t, "comp.lang.cobol"), "--min-count=2000", "--collation", collation))
	}
	plain, threads, posts := median("threads"), median("random-threads"), median("random-posts")
	if math.Abs(threads-plain) >= 0.01 || posts < plain+0.01 {
		t.Errorf("median β: %.4f by thread, %.4f with threads shuffled, %.4f with posts shuffled", plain, threads, posts)
	}
}
