package collate

import (
	"bytes"
	"encoding/binary"
	"iter"

	"wordburst/internal/spill"
)

// A pair is a node and something about it, as the data of a sorter's record.
func pair(n node, about int32) []byte {
	var data [8]byte
	return binary.LittleEndian.AppendUint64(data[:0], uint64(n)<<32|uint64(uint32(about)))
}

func unpair(data []byte) (n node, about int32) {
	both := binary.LittleEndian.Uint64(data)
	return node(both >> 32), int32(both)
}

// asThread marks a reference to a thread. One to an ancestor is marked with its index among the post's.
const asThread = -1

// The kinds of edge.
const (
	toAncestor = iota
	toSharer
	toMember
)

// link is [link] for a log. It reports whether any post has a subject to join by.
func (l *PostLog) link(g graph, posts *nodeList) (subjects bool) {
	ids, references := l.budget.NewSorter(l.budget.Memory/16, nil), l.newSorter(nil)
	var p Post
	for n, data := range posts.all {
		l.codec.Decode(data, &p)
		g.lineage.Set(n, descent{time: p.Time})
		subjects = subjects || p.Subject != 0 && p.namesNone()
		if key := p.Key(); key != 0 {
			ids.Add(uint64(key), pair(n, int32(min(p.ThreadID, 1))))
		}
		for i, parent := range p.Parents {
			references.Add(uint64(parent), pair(n, int32(i)))
		}
		if p.ThreadID != 0 {
			references.Add(uint64(p.ThreadID), pair(n, asThread))
		}
	}
	g.addEdges(l.resolve(ids.Sort(), references.Sort()))
	return subjects
}

// resolve goes through the posts and the references of each id together, and returns the edges that they make.
func (l *PostLog) resolve(ids, references spill.Records) spill.Records {
	defer ids.Close()
	defer references.Close()
	edges, named := l.newSorter(nil), ids.Cursor()
	for c := references.Cursor(); c.Valid(); {
		key := c.Key()
		for named.Valid() && named.Key() < key {
			named.Next()
		}
		var first, inThread, sharer, member node = none, 1, none, none
		if named.At(key) {
			first, inThread = unpair(named.Data())
		}
		for ancestor := first; c.At(key); c.Next() {
			n, index := unpair(c.Data())
			for ; named.At(key); named.Next() { // of several, a reply means the latest before it
				next, _ := unpair(named.Data())
				if next >= n {
					break
				}
				ancestor = next
			}
			switch {
			case index == asThread && member == none && inThread == 0: // a thread's first post may give it its id
				member = first
				edges.Add(edgeKey(n, 0), pair(member, toMember))
			case index == asThread && member == none:
				member = n
			case index == asThread:
				edges.Add(edgeKey(n, 0), pair(member, toMember))
			case ancestor != none:
				edges.Add(edgeKey(n, index), pair(ancestor, toAncestor))
			case sharer == none:
				sharer = n
				edges.Add(edgeKey(n, 0), pair(n, toSharer))
			case sharer != n:
				edges.Add(edgeKey(n, 0), pair(sharer, toSharer))
			}
		}
	}
	return edges.Sort()
}

// edgeKey puts edges in the order of their posts, so that the graph is needed only near one place at a time.
func edgeKey(from node, index int32) uint64 { return uint64(from)<<32 | uint64(index) }

func (g graph) addEdges(edges spill.Records) {
	defer edges.Close()
	for key, data := range edges.All() {
		switch to, kind := unpair(data); kind {
		case toAncestor:
			g.reply(node(key>>32), to)
		case toSharer:
			g.share(node(key>>32), to)
		default:
			g.forest.join(node(key>>32), to)
		}
	}
}

// movedBytes come before a moved post's record: its depth, a rank that agrees with [compareTies], and its node.
const movedBytes = 12

// sortMoved settles the times, and returns the posts that moved, in order of arrival.
func (l *PostLog) sortMoved(g graph, posts *nodeList) spill.Records {
	g.lineage.settleTimes(posts.count)
	byPost := l.tieBy(movedBytes, compareTies)
	moved := l.newSorter(func(a, b []byte) int {
		if order := bytes.Compare(a[:8], b[:8]); order != 0 {
			return order
		}
		return byPost(a, b)
	})
	var p Post
	for n, data := range posts.all {
		d := g.lineage.Get(n)
		if !d.moved() {
			continue
		}
		l.codec.Decode(data, &p)
		p.Time = d.time
		rank := uint64(d.depth) << 33
		if !p.inReadOrder() {
			rank += 1 + uint64(p.Tie)
		}
		l.record = binary.LittleEndian.AppendUint32(binary.BigEndian.AppendUint64(l.record[:0], rank), uint32(n))
		l.record = l.codec.Append(l.record, &p)
		moved.Add(TimeKey(p.Time), l.record)
	}
	return moved.Sort()
}

// arrival is [graph.arrival] for a log. Each post is overwritten by the next.
func (l *PostLog) arrival(g graph, posts *nodeList, moved spill.Records) iter.Seq2[node, *Post] {
	return func(yield func(node, *Post) bool) {
		var p Post
		c, more := moved.Cursor(), true
		yieldMoved := func() {
			l.codec.Decode(c.Data()[movedBytes:], &p)
			more = yield(node(binary.LittleEndian.Uint32(c.Data()[8:])), &p)
			c.Next()
		}
		for n, data := range posts.all {
			d := g.lineage.Get(n)
			for more && !d.moved() && c.Valid() && c.Key() < TimeKey(d.time) {
				yieldMoved()
			}
			if more && !d.moved() {
				l.codec.Decode(data, &p)
				more = yield(n, &p)
			}
		}
		for more && c.Valid() {
			yieldMoved()
		}
	}
}

// joinBySubject is [graph.joinBySubject] for a log.
func (l *PostLog) joinBySubject(g graph, arrival iter.Seq2[node, *Post]) {
	const follows, seeks = 0, 1
	bySubject := l.newSorter(nil)
	for n, p := range arrival {
		role := int32(follows)
		if p.namesNone() {
			role = seeks
		}
		if p.OffersSubject() {
			l.record = binary.LittleEndian.AppendUint64(append(l.record[:0], pair(n, role)...), uint64(p.Time))
			bySubject.Add(uint64(p.Subject), l.record)
		}
	}
	sorted, edges := bySubject.Sort(), l.newSorter(nil)
	var subject uint64
	var earlier node
	var latest int64
	for key, data := range sorted.All() {
		n, role := unpair(data)
		time := int64(binary.LittleEndian.Uint64(data[8:]))
		if key == subject && role == seeks && inSubjectWindow(time, latest) {
			edges.Add(edgeKey(n, 0), pair(earlier, toMember))
		}
		subject, earlier, latest = key, n, time
	}
	sorted.Close()
	g.addEdges(edges.Sort())
}
