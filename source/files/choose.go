package files

import (
	"cmp"
	"fmt"
	"os"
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
		if f.empty {
			return true
		}
		reason := l.reasonToSkipContent(f, main, len(found) == 1)
		if reason == "" && len(l.Include) == 0 && folders.isUndelivered(f) {
			reason = undelivered
		}
		if reason != "" {
			l.skip(f.Name, reason)
		}
		return reason != ""
	})
}

const undelivered = "not yet delivered to its Maildir"

// reasonToSkipContent judges a file that has been recognised, among others of a main kind.
func (o *Options) reasonToSkipContent(f *File, main Kind, alone bool) string {
	switch {
	case f.foreign != "" && (!f.ours || alone):
		what, _, _ := strings.Cut(f.foreign, ":")
		return what
	case f.foreign == "" && (len(o.Include) > 0 || alone):
		return ""
	case f.ours:
		return "wordburst's own output"
	case convoKitSidecar.MatchString(filepath.Base(f.Name)):
		return "metadata"
	case f.Kind != main:
		return fmt.Sprintf("%s among %s files", f.Kind, main)
	}
	return ""
}

// reasonToSkipFolder judges a folder on disk, whose path below the input is member.
func (o *Options) reasonToSkipFolder(folder, member string) string {
	if _, err := os.Lstat(filepath.Join(folder, StateMark)); err == nil {
		return "a job's state"
	} else if len(o.Include) == 0 && member != "." && isHidden(member) {
		return "hidden"
	}
	return ""
}

// mainKind returns the kind that has the most bytes.
func mainKind(found []*File) Kind {
	weights := map[Kind]int64{}
	for _, f := range found {
		if f.isData() {
			weights[f.Kind] += f.Size
		}
	}
	// A summary can outweigh the short or compressed text that it was made from.
	weights[Summary] = (weights[Summary] + 15) / 16
	return slices.MaxFunc([]Kind{Text, Posts, Summary}, func(a, b Kind) int { return cmp.Compare(weights[a], weights[b]) })
}

func (f *File) isData() bool {
	return f.foreign == "" && !f.ours && (f.Kind != Text || !sidecar.MatchString(filepath.Base(f.Name)))
}
