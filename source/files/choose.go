package files

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// reasonToSkip judges a member by its path alone.
func (o *Options) reasonToSkip(member string) string {
	switch {
	case matchesAny(o.Exclude, member):
		return "matches --exclude"
	case len(o.Include) > 0 && !matchesAny(o.Include, member):
		return "does not match --include"
	case len(o.Include) == 0 && isHidden(member):
		return "hidden"
	}
	return ""
}

func isHidden(member string) bool { return strings.Contains("/"+member, "/.") }

// matchesAny reports whether a pattern matches any run of the path's elements.
func matchesAny(patterns []string, member string) bool {
	elements := strings.Split(member, "/")
	for _, pattern := range patterns {
		pattern = strings.Trim(pattern, "/")
		for from, n := 0, strings.Count(pattern, "/")+1; from+n <= len(elements); from++ {
			if matched, _ := path.Match(pattern, strings.Join(elements[from:from+n], "/")); matched {
				return true
			}
		}
	}
	return false
}

// sidecar matches the files that often lie beside an archive, and may outweigh it.
var sidecar = regexp.MustCompile(`(?i)^(readme|licen[cs]e|copying|index)\b|\.(json|html?|msf|md|log|out|err)$`)

// convoKitSidecar matches one-line JSON files that hold no posts.
var convoKitSidecar = regexp.MustCompile(`^(conversations|corpus|index|speakers|users)\.json$`)

// sameKind keeps the files of one input that are of its main kind.
func (l *lister) sameKind(found []*File) []*File {
	main, folders := mainKind(found), messageFoldersOf(found)
	return slices.DeleteFunc(found, func(f *File) bool {
		switch {
		case f.empty:
		case f.foreign != "":
			what, _, _ := strings.Cut(f.foreign, ":")
			l.skip(f.Name, what)
		case len(l.Include) > 0 || len(found) == 1:
			return false
		case f.ours:
			l.skip(f.Name, "wordburst's own output")
		case convoKitSidecar.MatchString(filepath.Base(f.Name)):
			l.skip(f.Name, "metadata")
		case folders.isUndelivered(f):
			l.skip(f.Name, "not yet delivered to its Maildir")
		case f.Kind == main:
			return false
		default:
			l.skip(f.Name, fmt.Sprintf("%s among %s files", f.Kind, main))
		}
		return true
	})
}

// mainKind returns the kind that has the most bytes.
func mainKind(found []*File) Kind {
	weights := map[Kind]int64{}
	for _, f := range found {
		if f.foreign == "" && !f.ours && (f.Kind != Text || !sidecar.MatchString(filepath.Base(f.Name))) {
			weights[f.Kind] += f.Size
		}
	}
	// A summary can outweigh the short or compressed text that it was made from.
	weights[Summary] = (weights[Summary] + 15) / 16
	return slices.MaxFunc([]Kind{Text, Posts, Summary}, func(a, b Kind) int { return cmp.Compare(weights[a], weights[b]) })
}
