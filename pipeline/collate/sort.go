package collate

import (
	"cmp"
	"slices"
)

// sorted returns posts in the order of [compareCopies], and equal ones as they came.
func sorted(posts []*Post) []*Post {
	type item struct {
		time  int64 // at hand, so that few comparisons follow the pointer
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
		return cmp.Or(compareCopies(posts[a.index], posts[b.index]), a.index-b.index)
	})
	order := make([]*Post, len(posts))
	for i, it := range items {
		order[i] = posts[it.index]
	}
	return order
}
