package files

import (
	"io"
	"regexp"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// packedName matches what compression adds to a file's name, and a container to its members'.
var packedName = regexp.MustCompile(`(?i)(\.(gz|bz2|xz|zst))+$|[^/]*\.(zip|tgz|tar(\.\w+)?)/`)

// withoutTwins skips a text that is another, packed: book.txt.gz beside book.txt. The name
// only suggests it, and the content decides. Posts need no such care, as they have ids.
func (l *lister) withoutTwins(all []*File) ([]*File, error) {
	byName := map[string][]*File{}
	for _, f := range all {
		if f.Kind == Text && !f.once {
			name := packedName.ReplaceAllString(f.Name, "")
			byName[name] = append(byName[name], f)
		}
	}
	twins := map[*File]bool{}
	for _, alike := range byName {
		if !slices.ContainsFunc(alike, func(f *File) bool { return f.Name != alike[0].Name }) {
			continue
		}
		firsts := map[uint64]*File{}
		for _, f := range alike {
			digest, err := l.digest(f)
			if err != nil {
				return nil, explainPath(f.Name, err)
			} else if first := firsts[digest]; first != nil {
				twins[f] = true
				l.skip(f.Name, "the same text as "+first.Name)
			} else {
				firsts[digest] = f
			}
		}
	}
	return slices.DeleteFunc(all, func(f *File) bool { return twins[f] }), nil
}

func (l *lister) digest(f *File) (uint64, error) {
	content, err := f.Open(l.ctx)
	if err != nil {
		return 0, err
	}
	defer f.read.Store(0)
	defer content.Close()
	hash := xxhash.New()
	_, err = io.Copy(hash, content)
	return hash.Sum64(), err
}
