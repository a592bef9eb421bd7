package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAConfigsAlertsFileLiesBesideIt(t *testing.T) {
	folder := t.TempDir()
	const topic = "kafka://localhost:9092/alerts"
	for value, want := range map[string]string{"alerts.jsonl": filepath.Join(folder, "alerts.jsonl"), topic: topic, "": ""} {
		path := writeFile(t, filepath.Join(folder, "watch.yaml"), "alerts: '"+value+"'\n")
		command, err := parse(newParser(t.Context(), "watch"), []string{"watch", "--config", path})
		if err != nil {
			t.Fatal(err)
		} else if got := selected(command).(*watchCommand).Alerts; got != want {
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
	path, parser := filepath.Join(f.TempDir(), "job.yaml"), newParser(f.Context(), "run")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, `/\`) || strings.Contains(text, "..") {
			t.Skip("it could name files outside the test's folder")
		}
		command, err := parse(parser, []string{"run", writeFile(t, path, text), "--cutoff=7"})
		if err != nil {
			if !strings.Contains(err.Error(), filepath.Dir(path)) {
				t.Errorf("the error names no file: %v", err)
			}
		} else if c := selected(command).(*runCommand); c.Cutoff != 7 || c.Job != path {
			t.Errorf("the job is %s, and its cutoff %d", c.Job, c.Cutoff)
		}
	})
}
