package files

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"wordburst/source/text"
)

// ownOutput matches wordburst's tables and --stats, which must not become part
// of the folder that they were written into.
var ownOutput = regexp.MustCompile(`^(word[\t,]count[\t,]mean_tau|\{"word":".*","count":\d+,"mean_tau"|\{\s+"version": ".*",\s+"settings")`)

// recognise sets a file's format from its first bytes.
func (l *lister) recognise(f *File, head []byte) {
	if f.Kind = Text; l.SummaryMagic != "" && (startsWith(l.SummaryMagic)(head) || strings.HasSuffix(f.Name, ".wbs")) {
		f.Kind = Summary // by name too, so that a damaged one is refused, not skipped
		return
	}
	f.ours = ownOutput.Match(head[:min(len(head), 128)])
	mark, named := text.ByteOrderMark(head)
	head = head[mark:]
	if named != nil {
		head, _ = named.NewDecoder().Bytes(head)
	}
	f.empty = len(head) < 64 && len(bytes.TrimSpace(head)) == 0
	for _, format := range l.Formats {
		if l.Force || format.Sniff(head) {
			f.Kind, f.Format = Posts, format
			return
		}
	}
	nul := bytes.IndexByte(head, 0)
	if nul < 0 || l.Force {
		return
	}
	if mark == 0 {
		head, _ = io.ReadAll(text.Decode(bytes.NewReader(head), l.Encoding, 0, true))
	}
	if bytes.IndexByte(head, 0) >= 0 {
		f.foreign = fmt.Sprintf("a binary file (a NUL at byte %d): if it is UTF-16, add --encoding utf-16le; if it is text, --input-format text", mark+nul)
	}
}

// reasonToSkip judges a member by its path alone.
func (l *lister) reasonToSkip(member string) string {
	switch {
	case matchesAny(l.Exclude, member):
		return "matches --exclude"
	case len(l.Include) > 0 && !matchesAny(l.Include, member):
		return "does not match --include"
	case len(l.Include) == 0 && isHidden(member):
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
	main := mainKind(found)
	return slices.DeleteFunc(found, func(f *File) bool {
		switch {
		case f.empty:
		case f.foreign != "":
			l.skip(f.Name, "neither text nor posts")
		case len(l.Include) > 0 || len(found) == 1:
			return false
		case f.ours:
			l.skip(f.Name, "wordburst's own output")
		case convoKitSidecar.MatchString(filepath.Base(f.Name)):
			l.skip(f.Name, "metadata")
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
