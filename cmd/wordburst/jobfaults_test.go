package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"wordburst/internal/corpustest"
	"wordburst/internal/job"
	"wordburst/internal/runtest"
)

// A jobSite is a job over one mailbox, made of the paragraphs of Opticks.
type jobSite struct {
	*testing.T
	folder string
	posts  []string
}

func newJobSite(t *testing.T, copies int) *jobSite {
	s := &jobSite{T: t, folder: t.TempDir()}
	for i, paragraph := range slices.Repeat(strings.Split(runtest.ReadFile(t, corpustest.Opticks(t)), "\n\n"), copies) {
		s.posts = append(s.posts, fmt.Sprintf("From a@b %s\nMessage-ID: <%d@b>\nReferences: <t%d@b>\n\n%s\n\n",
			time.Unix(1e9+int64(i), 0).UTC().Format(time.ANSIC), i, i%97, paragraph))
	}
	runtest.WriteFile(t, s.path("job.yaml"), "inputs: [list.mbox]\noutputs: [beta.tsv, all.wbs]\nstate: state\nmemory: 64MiB\n")
	return s
}

func (s *jobSite) path(name string) string { return filepath.Join(s.folder, name) }

func (s *jobSite) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// hold puts the first quarters of the posts in the mailbox.
func (s *jobSite) hold(quarters int) {
	runtest.WriteFile(s.T, s.path("list.mbox"), strings.Join(s.posts[:len(s.posts)*quarters/4], ""))
}

type jobOutputs struct{ table, summary string }

func (s *jobSite) outputs() jobOutputs {
	return jobOutputs{runtest.ReadFile(s.T, s.path("beta.tsv")), runtest.ReadFile(s.T, s.path("all.wbs"))}
}

// direct returns what analyze makes of the first quarters, and leaves them in the mailbox.
func (s *jobSite) direct(quarters int) jobOutputs {
	s.hold(quarters)
	table := wordburst(s.T, "analyze", s.path("list.mbox"), "-o", "-", "-o", s.path("direct.wbs"))
	return jobOutputs{table, runtest.ReadFile(s.T, s.path("direct.wbs"))}
}

func (s *jobSite) expect(want jobOutputs) (record job.Report) {
	s.Helper()
	wordburst(s.T, "run", s.path("job.yaml"))
	if s.outputs() != want {
		s.Fatal("the job's outputs are not those of analyze")
	}
	s.must(json.Unmarshal([]byte(runtest.ReadFile(s.T, s.path("state/last-run.json"))), &record))
	return record
}

func TestJobKilledAtRandomMoments(t *testing.T) {
	corpustest.Long(t)
	s, random := newJobSite(t, 2), rand.New(rand.NewPCG(6, 3))
	wants := []jobOutputs{s.direct(3), s.direct(4)}
	start := time.Now()
	s.expect(wants[1])
	span := time.Since(start)
	for kills, round := 0, 0; kills < 100; round++ {
		s.hold(3 + round%2) // rewritten and extended by turns
		if round%3 == 0 {
			s.must(os.RemoveAll(s.path("state")))
		}
		for tries := 1 + random.IntN(6); tries > 0 && s.killAfter(time.Duration(random.Float64()*float64(span))); tries-- {
			kills++
			got := s.outputs()
			if got.table != wants[0].table && got.table != wants[1].table || got.summary != wants[0].summary && got.summary != wants[1].summary {
				t.Fatalf("kill %d left a wrong or partial output", kills)
			}
		}
		s.expect(wants[round%2])
	}
}

func TestKilledJobResumesInsideAMailbox(t *testing.T) {
	corpustest.Long(t)
	s := newJobSite(t, 30)
	want := s.direct(4)
	for range 10 { // the job may end before the signal arrives
		s.must(os.RemoveAll(s.path("state")))
		s.kill(func() bool {
			packs, _ := filepath.Glob(s.path("state/cache/*.pack"))
			return len(packs) > 3
		})
		if from := s.expect(want).Inputs[0].ParsedFrom; from != nil {
			if *from < 1<<19 {
				t.Errorf("after three checkpoints it went back to byte %d", *from)
			}
			return
		}
	}
	t.Fatal("the job was never killed while it parsed")
}

func (s *jobSite) killAfter(delay time.Duration) bool {
	start := time.Now()
	return s.kill(func() bool { return time.Since(start) >= delay })
}

// kill starts the job and kills it when that is due. It reports whether it was still running.
func (s *jobSite) kill(due func() bool) bool {
	command := exec.Command("wordburst", "run", s.path("job.yaml"))
	s.must(command.Start())
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for len(ended) == 0 && !due() {
		time.Sleep(200 * time.Microsecond)
	}
	_ = command.Process.Kill() // it may have ended
	err := <-ended
	if err != nil && command.ProcessState.Exited() && runtime.GOOS != "windows" {
		s.Fatalf("the job failed by itself: %v", err)
	}
	return err != nil
}

func TestJobOnAFullDisk(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs ulimit")
	}
	s := newJobSite(t, 1)
	whole, half := s.direct(4), s.direct(2)
	failures := map[string]bool{}
	for _, blocks := range []int{0, 1, 16, 128, 256, 512} {
		s.hold(2)
		s.expect(half)
		s.hold(4)
		script := fmt.Sprintf(`ulimit -f %d && exec wordburst run "$0"`, blocks)
		for _, full := range []string{"state", "outputs"} {
			said, err := exec.Command("sh", "-c", script, s.path("job.yaml")).CombinedOutput()
			if err == nil && s.outputs() == whole {
				break
			} else if exitStatus(err) != 1 || !strings.Contains(string(said), "file too large") || s.outputs() != half {
				t.Fatalf("with %d blocks: %v, and the outputs are the old ones: %v\n%s", blocks, err, s.outputs() == half, said)
			}
			failures[full] = true
			wordburst(t, "run", s.path("job.yaml"), "-o", "-") // fills the cache, so that the outputs fail next
		}
		s.expect(whole)
	}
	if left, _ := filepath.Glob(s.path(".wordburst-*")); len(left) > 0 || len(failures) != 2 {
		t.Errorf("left %v, after failures of %v", left, failures)
	}
}

func TestJobRebuildsDamagedState(t *testing.T) {
	s, random := newJobSite(t, 2), rand.New(rand.NewPCG(6, 4))
	want := s.direct(4)
	s.expect(want)
	for _, pattern := range []string{"cache/manifest", "cache/*.pack", "last-run.json"} {
		for name, damage := range map[string]func(data []byte, at int) []byte{
			"a flipped bit":  func(data []byte, at int) []byte { data[at] ^= 4; return data },
			"a missing byte": func(data []byte, at int) []byte { return slices.Delete(data, at, at+1) },
			"no last byte":   func(data []byte, _ int) []byte { return data[:len(data)-1] },
			"no bytes":       func([]byte, int) []byte { return nil },
		} {
			paths, _ := filepath.Glob(s.path("state/" + pattern))
			path := paths[random.IntN(len(paths))]
			data := []byte(runtest.ReadFile(t, path))
			runtest.WriteFile(t, path, string(damage(data, len(data)/2)))
			s.must(os.Remove(s.path("beta.tsv")))
			if notes := s.expect(want).Notes; pattern != "last-run.json" && !strings.Contains(fmt.Sprint(notes), filepath.Base(path)) {
				t.Errorf("%s in %s: the notes are %q", name, path, notes)
			}
		}
	}
}

func TestJobRebuildsTheCacheOfAnotherBuild(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only here does a program with a byte added still run")
	}
	s := newJobSite(t, 1)
	s.expect(s.direct(4))
	program, err := exec.LookPath("wordburst")
	s.must(err)
	for added, want := range map[string]string{"": "Nothing has changed", "x": "another build of wordburst made it"} {
		wordburst(t, "run", s.path("job.yaml"))
		other := filepath.Join(t.TempDir(), "wordburst")
		s.must(os.WriteFile(other, []byte(runtest.ReadFile(t, program)+added), 0o700))
		if said, err := exec.Command(other, "run", s.path("job.yaml")).CombinedOutput(); err != nil || !strings.Contains(string(said), want) {
			t.Errorf("with %q added: %v\n%s", added, err, said)
		}
	}
}
