package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Glob returns the paths that match a pattern below folder, or an absolute one,
// in natural order. As in a shell, a wildcard does not match a hidden file.
func Glob(folder, pattern string) (paths []string, err error) {
	pattern = filepath.Clean(pattern)
	fixed, _ := filepath.Split(pattern[:max(0, strings.IndexAny(pattern, "*?["))])
	pattern = filepath.ToSlash(pattern[len(fixed):])
	if !filepath.IsAbs(fixed) {
		fixed = filepath.Join(folder, fixed)
	}
	matches, err := fs.Glob(os.DirFS(fixed), pattern)
	slices.SortFunc(matches, compareNaturally)
	for _, match := range matches {
		if !isHidden(match) || isHidden(pattern) {
			paths = append(paths, filepath.Join(fixed, match))
		}
	}
	return paths, err
}
