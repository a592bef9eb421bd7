package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

func TestAJobTakesEverySettingOfAnalyze(t *testing.T) {
	s := newJobSite(t, 1)
	s.hold(4)
	s.must(os.Mkdir(s.path("text"), 0o700))
	cutInTen(t, s.path("text"), runtest.ReadFile(t, corpustest.Opticks(t)))
	for _, input := range []string{"list.mbox", "text"} {
		job := runtest.WriteFile(t, s.path(input+".yaml"), "inputs: ["+input+"]\n")
		for _, flags := range []string{"", "--diagnostics --min-count 900", "--by file", "--collation random-words --seed 5", "--table figures", "--numbers"} {
			args := strings.Fields(flags)
			if wordburst(t, append([]string{"run", job}, args...)...) != wordburst(t, append([]string{"analyze", s.path(input)}, args...)...) {
				t.Errorf("%s with %q differs from analyze", input, flags)
			}
		}
	}
}

func TestAJobOverARealList(t *testing.T) {
	s := &jobSite{T: t, folder: t.TempDir()}
	months, _ := filepath.Glob(filepath.Join(corpustest.Dir(t, "r-devel"), "2009*"))
	job, mailbox := runtest.WriteFile(t, s.path("job.yaml"), "inputs: [list.mbox]\n"), ""
	for _, month := range months {
		mailbox += runtest.ReadFile(t, month)
	}
	for _, size := range []int{len(mailbox) / 2, len(mailbox) - 70_001, len(mailbox)} {
		if path := runtest.WriteFile(t, s.path("list.mbox"), mailbox[:size]); wordburst(t, "run", job) != wordburst(t, "analyze", path) {
			t.Errorf("at %d bytes the job differs from analyze", size)
		}
	}
}
