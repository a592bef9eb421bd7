package collate

import (
	"cmp"
	"slices"
)

// A Clash is two posts of different files that have one id.
type Clash struct{ First, Second *Post }

// leastClashes is more than a few careless rows would explain.
const leastClashes = 10

// FindClash returns an example if most of the ids that files share are of different posts, as where each
// export numbers its own from 1. An edit keeps a post's author and time. Mail's ids are unique by design.
func FindClash(posts []*Post) (example *Clash) {
	if len(posts) == 0 || !slices.ContainsFunc(posts, func(p *Post) bool { return !p.Mail && p.Origin.File != posts[0].Origin.File }) {
		return nil
	}
	firsts, shared, clashes := newTable(len(posts)), 0, 0
	for i, p := range posts {
		key := p.Key()
		if key == 0 || p.Mail {
			continue
		}
		first := firsts.get(key)
		if first == none {
			firsts.set(key, int32(i))
			continue
		}
		if q := posts[first]; q.Origin.File != p.Origin.File {
			shared++
			if p.Content != q.Content && (p.Author != q.Author || p.Time != q.Time || p.Author == 0) {
				clashes, example = clashes+1, cmp.Or(example, &Clash{q, p})
			}
		}
	}
	if clashes < leastClashes || 2*clashes <= shared {
		return nil
	}
	return example
}
