package lane

import (
	"cmp"
	"container/list"
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/source"
)

// What a post and each of its references weigh, in words, so that posts without
// words cannot grow the open threads without bound.
const (
	postWeight      = 16
	referenceWeight = 4
)

// A post never changes once it is held.
type post struct {
	number     int64 // in order of arrival
	time       int64
	words      []uint32 // marked
	left       collate.LeftOut
	mail       bool
	references uint32
	chat       collate.Key // see [Lane.chatOf]
}

func (p *post) weight() int { return len(p.words) + postWeight + referenceWeight*int(p.references) }

type thread struct {
	posts  []post // only appended to, so snapshots share it
	absent int    // posts that were replied to but are not here
	active int64  // the clock at its latest post
	latest int64  // that post's number

	names []name // some may have passed to other threads
	place *list.Element
}

// inOrder returns a copy of the posts in order of arrival.
func (t *thread) inOrder() []post {
	posts := slices.Clone(t.posts)
	slices.SortFunc(posts, func(a, b post) int { return cmp.Compare(a.number, b.number) })
	return posts
}

// since returns in order the posts that are not before start. An undated post is
// as old as the thread's latest.
func (t *thread) since(start int64) []post {
	if t.active < start {
		return nil
	}
	return slices.DeleteFunc(t.inOrder(), func(p post) bool { return p.time < start && p.time != source.NoTime })
}

func (l *Lane) newThread() *thread {
	t := &thread{}
	t.place = l.open.PushBack(t)
	return t
}

func (l *Lane) appendPost(t *thread, p post) {
	t.posts, t.latest = append(t.posts, p), p.number
	l.openPosts++
	l.countChat(&p, 1)
	l.weight += p.weight()
}

// merge makes one thread of two, either of which may be nil.
func (l *Lane) merge(a, b *thread) *thread {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	} else if len(a.posts) < len(b.posts) {
		a, b = b, a
	}
	a.posts, a.absent = append(a.posts, b.posts...), a.absent+b.absent
	for _, n := range b.names {
		if o := l.names[n]; o.thread == b {
			o.thread = a
			l.claim(n, o)
		}
	}
	l.open.Remove(b.place)
	return a
}

// release forgets an open thread.
func (l *Lane) release(t *thread) {
	l.open.Remove(t.place)
	for _, n := range t.names {
		if l.names[n].thread == t {
			delete(l.names, n)
		}
	}
	for i := range t.posts {
		l.openPosts--
		l.countChat(&t.posts[i], -1)
		l.weight -= t.posts[i].weight()
	}
}
