package collate

import (
	"cmp"
	"slices"
)

// distinct puts posts in the order of [compareTies], and keeps one copy of each.
func distinct(posts []*Post) []*Post {
	posts = sortBy(posts, func(p *Post) int64 { return p.Time })
	kept, seen := posts[:0], map[Key]bool{}
	for len(posts) > 0 {
		n := 1
		for n < len(posts) && posts[n].Time == posts[0].Time {
			n++
		}
		for _, p := range distinctTies(posts[:n]) {
			if p.goesByFingerprint() {
				key := p.Fingerprint()
				if seen[key] {
					continue
				}
				seen[key] = true
			}
			kept = append(kept, p)
		}
		posts = posts[n:]
	}
	return kept
}

// sortBy leaves the posts of one key as they came.
func sortBy(posts []*Post, keyOf func(*Post) int64) []*Post {
	type item struct {
		key   int64 // at hand, so that no comparison follows a pointer
		index int
	}
	items := make([]item, len(posts))
	for i, p := range posts {
		items[i] = item{keyOf(p), i}
	}
	slices.SortFunc(items, func(a, b item) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return a.index - b.index
	})
	sorted := make([]*Post, len(posts))
	for i, it := range items {
		sorted[i] = posts[it.index]
	}
	return sorted
}

// distinctTies is [distinct] for posts of one time.
func distinctTies(ties []*Post) []*Post {
	if len(ties) == 1 {
		return ties
	}
	var unordered, ordered []*Post
	for i, p := range ties {
		if p.inReadOrder() {
			unordered = append(unordered, p)
			continue
		}
		if i > 0 {
			p.rankAfter(ties[i-1])
		}
		ordered = append(ordered, p)
	}
	return append(unordered, orderTies(ordered)...)
}

// orderTies takes ranked posts of one time, and keeps one copy of each.
func orderTies(ordered []*Post) []*Post {
	slices.SortStableFunc(ordered, compareCopies)
	kept := ordered[:0]
	for _, p := range ordered {
		if n := len(kept); n == 0 || !kept[n-1].absorb(p) {
			kept = append(kept, p)
		}
	}
	slices.SortStableFunc(kept, compareTies)
	return kept
}

// rankAfter takes the post of the same time that was read before.
func (p *Post) rankAfter(before *Post) {
	if !p.Ranked && before.Origin.File == p.Origin.File && before.Offset < p.Offset {
		p.Tie = before.Tie + 1
	}
}

// absorb reports whether the next post by [compareCopies] is a copy. Of their ranks, the lower then holds.
func (p *Post) absorb(next *Post) bool {
	if next.Stamped || !p.sameAs(next) {
		return false
	}
	p.Tie = min(p.Tie, next.Tie)
	return true
}

// goesByFingerprint is for a post whose copies no order brings together.
func (p *Post) goesByFingerprint() bool { return p.ID != "" && (p.inReadOrder() || p.Stamped) }
