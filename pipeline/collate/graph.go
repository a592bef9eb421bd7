package collate

import (
	"slices"
	"sort"

	"wordburst/internal/parallel"
)

const none = -1

// A graph joins posts into threads. Its first nodes are the posts, in the order
// of [distinct]; the rest are absent posts and the threads that a source names.
type graph struct {
	posts  []*Post
	up     []int32 // a union-find forest
	size   []int32 // at a root: how many posts its tree counts for
	parent []int32 // for each post, its nearest ancestor that is present

	byID, absent, threadIDs *table
	reused                  map[Key][]int32 // the posts that share an id, earliest first
}

func newGraph(posts []*Post) *graph {
	g := &graph{
		posts: posts, parent: slices.Repeat([]int32{none}, len(posts)),
		up: make([]int32, 0, len(posts)*5/4), size: make([]int32, 0, len(posts)*5/4),
		byID: newTable(len(posts)), absent: newTable(0), threadIDs: newTable(0), reused: map[Key][]int32{},
	}
	keys, ends := make([]Key, len(posts)), make([]int, len(posts)+1)
	parallel.Each(len(posts), func(_ *struct{}, i int) { keys[i], ends[i+1] = posts[i].Key(), len(posts[i].Parents) })
	for i, key := range keys {
		g.name(key, g.newNode(1))
		ends[i+1] += ends[i]
	}
	ancestors := make([]int32, ends[len(posts)])
	parallel.Each(len(posts), func(_ *struct{}, i int) {
		for j, id := range posts[i].Parents {
			ancestors[ends[i]+j] = g.named(id, int32(i))
		}
	})
	for i, p := range posts {
		g.link(int32(i), p, ancestors[ends[i]:ends[i+1]])
	}
	return g
}

func (g *graph) isPost(node int32) bool { return int(node) < len(g.posts) }

func (g *graph) newNode(size int32) int32 {
	node := int32(len(g.up))
	g.up, g.size = append(g.up, node), append(g.size, size)
	return node
}

func (g *graph) name(id Key, node int32) {
	switch first := g.byID.get(id); {
	case id == 0:
	case first == none:
		g.byID.set(id, node)
	case g.reused[id] == nil:
		g.reused[id] = []int32{first, node}
	default:
		g.reused[id] = append(g.reused[id], node)
	}
}

func (g *graph) link(node int32, p *Post, ancestors []int32) {
	p.DropPlaceholder(func(Key) bool { return ancestors[0] != none })
	for i, ancestor := range ancestors[:len(p.Parents)] {
		if ancestor == none {
			ancestor = g.nodeIn(g.absent, p.Parents[i], 1)
		}
		g.join(node, ancestor)
		if g.isPost(ancestor) && ancestor != node {
			g.parent[node] = ancestor
		}
	}
	if p.ThreadID == 0 {
		return
	}
	thread := g.nodeIn(g.threadIDs, p.ThreadID, 0)
	g.join(node, thread)
	if first := g.byID.get(p.ThreadID); first != none && g.posts[first].ThreadID == 0 { // a thread's first post may give it its id
		g.join(first, thread)
	}
}

func (g *graph) nodeIn(named *table, key Key, size int32) int32 {
	node := named.get(key)
	if node == none {
		node = g.newNode(size)
		named.set(key, node)
	}
	return node
}

// named returns the post that a reply means by id: of several, the latest before it.
func (g *graph) named(id Key, reply int32) int32 {
	if same := g.reused[id]; same != nil {
		return same[max(0, sort.Search(len(same), func(i int) bool { return same[i] >= reply })-1)]
	}
	return g.byID.get(id)
}

func (g *graph) root(node int32) int32 {
	for g.up[node] != node {
		g.up[node] = g.up[g.up[node]]
		node = g.up[node]
	}
	return node
}

func (g *graph) join(a, b int32) {
	a, b = g.root(a), g.root(b)
	if a == b {
		return
	} else if g.size[a] > g.size[b] {
		a, b = b, a
	}
	g.up[a] = b
	g.size[b] += g.size[a]
}
