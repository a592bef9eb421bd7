package atomicfile

import (
	"os"
	"path/filepath"
	"regexp"
	"time"
)

const temporaryPrefix = ".wordburst-"

var temporaryName = regexp.MustCompile("^" + regexp.QuoteMeta(temporaryPrefix) + "[A-Z2-7]{26}$")

// IsTemporary reports whether path names a file that is not yet committed.
func IsTemporary(path string) bool { return temporaryName.MatchString(filepath.Base(path)) }

// Sweep removes the temporary files that killed processes left in a folder. It
// spares those written to within idle, whose process may be alive.
func Sweep(folder string, idle time.Duration) {
	entries, _ := os.ReadDir(folder) // tidying up is never worth a failure
	for _, entry := range entries {
		if !IsTemporary(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) >= idle {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
