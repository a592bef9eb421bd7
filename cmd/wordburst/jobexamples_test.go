package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"wordburst/internal/runtest"

	"go.yaml.in/yaml/v3"
)

// exampleSite is a copy of configs/jobs, with the inputs that its jobs name.
func exampleSite(t *testing.T) *jobSite {
	s := newJobSite(t, 1)
	s.hold(4)
	s.must(os.CopyFS(s.folder, os.DirFS("../../configs/jobs")))
	s.must(os.Mkdir(s.path("archive"), 0o700))
	s.must(os.Link(s.path("list.mbox"), s.path("archive/2001-09.mbox")))
	return s
}

func TestTheExampleSchedulesRunTheExampleJob(t *testing.T) {
	for name, pattern := range map[string]string{
		"crontab":           `(?m)^(?:[\d*]+ ){5}\S+/wordburst (.*)$`,
		"wordburst.service": `(?m)^ExecStart=\S+/wordburst (.*)$`,
		"cronjob.yaml":      `command: \[\S+/wordburst, (.*)\]`,
	} {
		s := exampleSite(t)
		args := regexp.MustCompile(`,? `).Split(regexp.MustCompile(pattern).FindStringSubmatch(runtest.ReadFile(t, s.path(name)))[1], -1)
		for i := range args {
			args[i] = strings.Replace(args[i], "/srv/wordburst", s.folder, 1)
		}
		wordburst(t, args...)
		tables, _ := filepath.Glob(s.path("tables/beta-2???-??-??.tsv"))
		if len(tables) != 1 || runtest.ReadFile(t, tables[0]) != wordburst(t, "analyze", s.path("archive"), "--min-count", "500") {
			t.Errorf("%s wrote %v, not the table of analyze", name, tables)
		}
	}
}

func TestTheExampleOfAGrowingMailbox(t *testing.T) {
	s := exampleSite(t)
	wordburst(t, "run", s.path("growing-mbox.yaml"))
	if runtest.ReadFile(t, s.path("beta.csv")) != wordburst(t, "analyze", s.path("list.mbox"), "--config", "paper-usenet", "--format", "csv") {
		t.Error("the table is not that of analyze")
	}
}

func TestTheExampleCronJobIsYAML(t *testing.T) {
	var manifest struct{ Kind string }
	if err := yaml.Unmarshal([]byte(runtest.ReadFile(t, "../../configs/jobs/cronjob.yaml")), &manifest); err != nil || manifest.Kind != "CronJob" {
		t.Error(manifest, err)
	}
}

func TestSystemdLoadsTheExampleUnits(t *testing.T) {
	if _, err := exec.LookPath("systemd-analyze"); err != nil {
		t.Skip(err)
	}
	s := exampleSite(t)
	program, err := exec.LookPath("wordburst")
	s.must(err)
	service := s.path("wordburst.service")
	runtest.WriteFile(t, service, strings.Replace(runtest.ReadFile(t, service), "/usr/local/bin/wordburst", program, 1))
	said, err := exec.Command("systemd-analyze", "verify", service, s.path("wordburst.timer")).CombinedOutput()
	if err != nil || strings.Contains(string(said), "wordburst") {
		t.Errorf("%v\n%s", err, said)
	}
}
