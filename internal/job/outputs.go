package job

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"wordburst/internal/atomicfile"
)

// Dated fills in the {date} and {time} of an output's name, in UTC.
func Dated(name string, now time.Time) string {
	return strings.NewReplacer("{date}", now.UTC().Format(time.DateOnly), "{time}", now.UTC().Format("150405")).Replace(name)
}

var anyDate = strings.NewReplacer(`\{date\}`, `\d{4}-\d\d-\d\d`, `\{time\}`, `\d{6}`)

// Own returns a test for a job's own files, which may lie among its inputs: the
// given paths on any date, all below them, and outputs half written.
func Own(paths ...string) (func(path string) bool, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var patterns []string
	for _, path := range paths {
		if path != "" {
			patterns = append(patterns, anyDate.Replace(regexp.QuoteMeta(canonical(here, path))))
		}
	}
	own, err := regexp.Compile("^(?:" + strings.Join(patterns, "|") + ")(?:/|$)")
	return func(path string) bool { return atomicfile.IsTemporary(path) || own.MatchString(canonical(here, path)) }, err
}

func canonical(here, path string) string {
	return strings.ToValidUTF8(filepath.ToSlash(absolute(here, path)), "\uFFFD")
}

func sweepOutputs(outputs []string, idle time.Duration) {
	for _, path := range outputs {
		atomicfile.Sweep(filepath.Dir(path), idle)
	}
}
