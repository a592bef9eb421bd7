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
var sidecar = regexp.MustCompile(`(?i)^(readme|licen[cs]e|copying|index)\b|\.(json|html?|msf|md|log|out|err|plist|css|js)$`)

// attachments matches the folders in which Apple Mail and pipermail keep what was attached.
var attachments = regexp.MustCompile(`/[Aa]ttachments/\d+/`)

// convoKitSidecar matches one-line JSON files that hold no posts.
var convoKitSidecar = regexp.MustCompile(`^(conversations|corpus|index|speakers|users)\.json$`)

// sameKind keeps the files of one input that are of its main kind. It keeps a second
// kind that is too large to be notes, so that the input is refused as mixed.
func (l *lister) sameKind(found []*File) []*File {
	main, folders := mainKind(found), messageFoldersOf(found)
	mixed := main != Summary && isMixed(found)
	return slices.DeleteFunc(found, func(f *File) bool {
		if f.empty {
			return true
		}
		reason := l.reasonToSkipContent(f, main, len(found) == 1)
		if mixed && f.isData() && f.Kind != Summary {
			reason = ""
		}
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

func bytesByKind(found []*File) map[Kind]int64 {
	weights := map[Kind]int64{}
	for _, f := range found {
		if f.isData() {
			weights[f.Kind] += f.Size
		}
	}
	return weights
}

// mostNotes is how many bytes of a second kind may always be skipped.
const mostNotes = 64 << 10

// isMixed reports whether text and posts each have over a tenth of the bytes.
func isMixed(found []*File) bool {
	weights := bytesByKind(found)
	second := min(weights[Text], weights[Posts])
	return second > mostNotes && second > (weights[Text]+weights[Posts])/10
}

// mainKind returns the kind that has the most bytes.
func mainKind(found []*File) Kind {
	weights := bytesByKind(found)
	// A summary can outweigh the short or compressed text that it was made from.
	weights[Summary] = (weights[Summary] + 15) / 16
	return slices.MaxFunc([]Kind{Text, Posts, Summary}, func(a, b Kind) int { return cmp.Compare(weights[a], weights[b]) })
}

func (f *File) isData() bool {
	isCompanion := f.Kind == Text && (sidecar.MatchString(filepath.Base(f.Name)) || attachments.MatchString(filepath.ToSlash(f.Name)))
	return f.foreign == "" && !f.ours && !isCompanion
}
