package collate

import (
	"cmp"
	"slices"
)

// distinct puts posts in the order of [compareTies], and keeps one copy of each.
func distinct(posts []*Post) []*Post {
	posts = byTime(posts)
	kept, seen := posts[:0], map[Key]bool{}
	for len(posts) > 0 {
		n := 1
		for n < len(posts) && posts[n].Time == posts[0].Time {
			n++
		}
		for _, p := range distinctTies(posts[:n]) {
			if p.inReadOrder() || p.Stamped {
				key := p.Fingerprint()
				if p.ID != "" && seen[key] {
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

// byTime leaves the posts of one time as they came.
func byTime(posts []*Post) []*Post {
	type item struct {
		time  int64 // at hand, so that no comparison follows a pointer
		index int
	}
	items := make([]item, len(posts))
	for i, p := range posts {
		items[i] = item{p.Time, i}
	}
	slices.SortFunc(items, func(a, b item) int {
		if a.time != b.time {
			return cmp.Compare(a.time, b.time)
		}
		return a.index - b.index
	})
	order := make([]*Post, len(posts))
	for i, it := range items {
		order[i] = posts[it.index]
	}
	return order
}

// distinctTies is [distinct] for posts of one time. Of copies with different ranks, the lowest holds.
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
		if before := ties[max(0, i-1)]; !p.Ranked && i > 0 && before.Origin.File == p.Origin.File && before.Offset < p.Offset {
			p.Tie = before.Tie + 1
		}
		ordered = append(ordered, p)
	}
	slices.SortStableFunc(ordered, compareCopies)
	kept := ordered[:0]
	for _, p := range ordered {
		if n := len(kept); n > 0 && !p.Stamped && kept[n-1].sameAs(p) {
			kept[n-1].Tie = min(kept[n-1].Tie, p.Tie)
		} else {
			kept = append(kept, p)
		}
	}
	slices.SortStableFunc(kept, compareTies)
	return append(unordered, kept...)
}
