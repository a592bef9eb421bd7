package main

import (
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/runtest"
)

func TestAConfigsAlertsFileLiesBesideIt(t *testing.T) {
	folder := t.TempDir()
	const topic = "kafka://localhost:9092/alerts"
	for value, want := range map[string]string{"alerts.jsonl": filepath.Join(folder, "alerts.jsonl"), topic: topic, "": ""} {
		path := runtest.WriteFile(t, filepath.Join(folder, "watch.yaml"), "alerts: '"+value+"'\n")
		command, typed, err := parse(newParser("watch"), []string{"watch", "--config", path})
		if err != nil {
			t.Fatal(err)
		} else if got := requestOf(command, typed).Alerts; got != want {
			t.Errorf("%q became %q, want %q", value, got, want)
		}
	}
}

// FuzzJobFile checks that any file is refused by name, or else leaves the command line's own flags standing.
func FuzzJobFile(f *testing.F) {
	for _, seed := range []string{
		"inputs: [a.mbox, '*.yaml', -x]\noutputs: ['{date}.tsv']\nmin-count: 5\ncutoff: 9\n",
		"config: paper-usenet\nwhere: {group: [a, b]}\nsince: 2009-11\nmemory: 1GiB\n",
		"config: job.yaml\ncolumns: [beta, dp]\ntrim: ~\nlossy: true\n",
		"seed: &n 1\nworkers: *n\n", "? [a]\n: b\n", "- 1\n", "<<: {cutoff: 1}\n", "",
	} {
		f.Add(seed)
	}
	path, parser := filepath.Join(f.TempDir(), "job.yaml"), newParser("run")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, `/\`) || strings.Contains(text, "..") {
			t.Skip("it could name files outside the test's folder")
		}
		command, typed, err := parse(parser, []string{"run", runtest.WriteFile(t, path, text), "--cutoff=7"})
		if err != nil {
			if !strings.Contains(err.Error(), filepath.Dir(path)) {
				t.Errorf("the error names no file: %v", err)
			}
		} else if c := requestOf(command, typed); c.Cutoff != 7 || c.Job != path {
			t.Errorf("the job is %s, and its cutoff %d", c.Job, c.Cutoff)
		}
	})
}
