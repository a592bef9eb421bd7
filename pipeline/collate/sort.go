package collate

import (
	"slices"

	"wordburst/internal/hugepage"
)

// sorted returns posts in the order of [compareCopies], and equal ones as they
// came. It sorts by radix on the time, and compares only posts of one time.
func sorted(posts []*Post) []*Post {
	type item struct {
		time  uint64
		index int32
	}
	items := hugepage.Make[item](2 * len(posts))
	items, spare := items[:len(posts)], items[len(posts):]
	var varying uint64
	for i, p := range posts {
		items[i] = item{uint64(p.Time) ^ 1<<63, int32(i)}
		varying |= items[i].time ^ items[0].time
	}
	const digitBits, digits = 11, 1 << 11
	for shift := 0; varying>>shift != 0; shift += digitBits {
		var places [digits + 1]int32
		for _, it := range items {
			places[it.time>>shift%digits+1]++
		}
		for digit := range digits {
			places[digit+1] += places[digit]
		}
		for _, it := range items {
			place := &places[it.time>>shift%digits]
			spare[*place] = it
			*place++
		}
		items, spare = spare, items
	}
	order, start := make([]*Post, len(posts)), 0
	for i, it := range items {
		order[i] = posts[it.index]
		if i+1 == len(items) || items[i+1].time != it.time {
			slices.SortStableFunc(order[start:i+1], compareCopies)
			start = i + 1
		}
	}
	return order
}
