package collate

import (
	"slices"

	"wordburst/internal/spill"
)

const none = -1

// A node is a post's place in the order of [distinct].
type node = int32

// A forest joins posts into threads, by union and find. At a root it holds how many more posts than one
// its tree counts for, absent ones too. Elsewhere it holds the complement of a node nearer the root.
type forest struct{ *spill.Array[int32] }

func (f forest) root(n node) node {
	for {
		up := f.Get(n)
		if up >= 0 {
			return n
		}
		further := f.Get(^up)
		if further >= 0 {
			return ^up
		}
		f.Set(n, further)
		n = ^further
	}
}

func (f forest) size(root node) int { return 1 + int(f.Get(root)) }

// addAbsent counts a post that is only named.
func (f forest) addAbsent(n node) {
	root := f.root(n)
	f.Set(root, f.Get(root)+1)
}

func (f forest) join(a, b node) {
	a, b = f.root(a), f.root(b)
	if a == b {
		return
	} else if f.size(a) > f.size(b) {
		a, b = b, a
	}
	f.Set(b, f.Get(b)+int32(f.size(a)))
	f.Set(a, ^b)
}

// A descent is what places a post in time.
type descent struct {
	time   int64
	parent int32 // one more than its nearest ancestor that is present
	depth  int32 // one more than the ancestors that share its time, once it is settled
}

// moved reports whether the post has to follow its parent, and so leaves the order of [distinct].
func (d descent) moved() bool { return d.depth > 1 }

// A lineage holds each post's descent.
type lineage struct{ *spill.Array[descent] }

func (l lineage) setParent(n, parent node) {
	l.Set(n, descent{time: l.Get(n).time, parent: parent + 1})
}

// settleTimes makes no reply earlier than its parent. A loop is cut at one of its posts.
func (l lineage) settleTimes(posts int) {
	const unseen, climbing = 0, -1
	var path []node
	for start := range node(posts) {
		path = path[:0]
		for n := start; n != none && l.Get(n).depth == unseen; {
			d := l.Get(n)
			l.Set(n, descent{d.time, d.parent, climbing})
			path, n = append(path, n), d.parent-1
		}
		for _, n := range slices.Backward(path) {
			d := l.Get(n)
			d.depth = 1
			if d.parent-1 != none {
				if parent := l.Get(d.parent - 1); parent.depth != climbing && parent.time >= d.time {
					d.time, d.depth = parent.time, parent.depth+1
				}
			}
			l.Set(n, d)
		}
	}
}
