package collate

import (
	"math"
	"sort"

	"wordburst/internal/parallel"
	"wordburst/internal/spill"
)

// A graph is what the posts' references make of them.
type graph struct {
	forest  forest
	lineage lineage
}

func newGraph(budget *Budget, memory int64, posts int) graph {
	return graph{forest{spill.NewArray[int32](budget, memory/4, posts)}, lineage{spill.NewArray[descent](budget, memory/4*3, posts)}}
}

// reply links a post to an ancestor that is present. The last to be linked is its parent.
func (g graph) reply(n, ancestor node) {
	g.forest.join(n, ancestor)
	if ancestor != n {
		g.lineage.setParent(n, ancestor)
	}
}

// share links a post to the first that named the same absent post.
func (g graph) share(n, first node) {
	if n == first {
		g.forest.addAbsent(n)
	}
	g.forest.join(n, first)
}

// An index finds posts that are in memory by their ids. [PostLog.link] does that by sorting.
type index struct {
	graph
	posts             []*Post
	byID              *table
	reused            map[Key][]node // the posts that share an id, earliest first
	absent, threadIDs *table         // the first post to name each
}

// link returns the graph of posts in the order of [distinct].
func link(posts []*Post) graph {
	x := &index{
		graph: newGraph(nil, math.MaxInt64, len(posts)), posts: posts,
		byID: newTable(len(posts)), absent: newTable(0), threadIDs: newTable(0), reused: map[Key][]node{},
	}
	keys, ends := make([]Key, len(posts)), make([]int, len(posts)+1)
	parallel.Each(len(posts), func(_ *struct{}, i int) { keys[i], ends[i+1] = posts[i].Key(), len(posts[i].Parents) })
	for i, key := range keys {
		x.name(key, node(i))
		ends[i+1] += ends[i]
	}
	ancestors := make([]node, ends[len(posts)])
	parallel.Each(len(posts), func(_ *struct{}, i int) {
		for j, id := range posts[i].Parents {
			ancestors[ends[i]+j] = x.named(id, node(i))
		}
	})
	for i, p := range posts {
		x.add(node(i), p, ancestors[ends[i]:ends[i+1]])
	}
	return x.graph
}

func (x *index) name(id Key, n node) {
	switch first := x.byID.get(id); {
	case id == 0:
	case first == none:
		x.byID.set(id, n)
	case x.reused[id] == nil:
		x.reused[id] = []node{first, n}
	default:
		x.reused[id] = append(x.reused[id], n)
	}
}

func (x *index) add(n node, p *Post, ancestors []node) {
	x.lineage.Set(n, descent{time: p.Time})
	p.DropPlaceholder(func(Key) bool { return ancestors[0] != none })
	for i, ancestor := range ancestors[:len(p.Parents)] {
		if ancestor != none {
			x.reply(n, ancestor)
		} else if first := x.absent.get(p.Parents[i]); first != n {
			x.share(n, x.absent.getOrSet(p.Parents[i], n))
		}
	}
	if p.ThreadID == 0 {
		return
	}
	x.forest.join(n, x.threadIDs.getOrSet(p.ThreadID, n))
	if first := x.byID.get(p.ThreadID); first != none && x.posts[first].ThreadID == 0 { // a thread's first post may give it its id
		x.forest.join(n, first)
	}
}

// named returns the post that a reply means by id: of several, the latest before it.
func (x *index) named(id Key, reply node) node {
	if same := x.reused[id]; same != nil {
		return same[max(0, sort.Search(len(same), func(i int) bool { return same[i] >= reply })-1)]
	}
	return x.byID.get(id)
}
