package atomicfile

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const temporaryPrefix = ".wordburst-"

var temporaryName = regexp.MustCompile("^" + regexp.QuoteMeta(temporaryPrefix) + "[A-Z2-7]{26}$")

// prefixOf is what the names of one file's temporaries begin with.
func prefixOf(path string) string {
	sum := sha256.Sum256([]byte(filepath.Base(path)))
	return temporaryPrefix + base32.StdEncoding.EncodeToString(sum[:5])
}

func newTemporary(path string) string { return prefixOf(path) + rand.Text()[:18] }

// IsTemporary reports whether path names a file that is not yet committed.
func IsTemporary(path string) bool { return temporaryName.MatchString(filepath.Base(path)) }

// Sweep removes the temporary files that killed processes left in a folder. It
// spares those written to within idle, whose process may be alive.
func Sweep(folder string, idle time.Duration) { sweep(folder, temporaryPrefix, idle) }

// SweepFile is [Sweep] for the temporaries of one file, in a folder where others may be at work.
func SweepFile(path string, idle time.Duration) {
	path = resolve(path)
	sweep(filepath.Dir(path), prefixOf(path), idle)
}

func sweep(folder, prefix string, idle time.Duration) {
	entries, _ := os.ReadDir(folder) // tidying up is never worth a failure
	for _, entry := range entries {
		if !IsTemporary(entry.Name()) || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) >= idle {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
