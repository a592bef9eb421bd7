package collate

import (
	"cmp"
	"slices"
	"time"

	"wordburst/pipeline/recur"
	"wordburst/source"
)

// SubjectWindow is how much older a post may be than one that joins it by subject alone.
const SubjectWindow = 14 * 24 * time.Hour

// Threads holds each thread's posts by time, and the threads by their first post's.
type Threads [][]*Post

// Thread finds the threads that are long enough for settings, and counts the posts it drops,
// and the words of those in short threads. It moves a reply's time up to its parent's.
func Thread(posts []*Post, settings recur.Settings, dropped map[source.Reason]int64) (threads Threads, shortWords int64) {
	markThreaded(posts)
	read := len(posts)
	posts = distinct(posts)
	count(dropped, source.Duplicate, read-len(posts))

	g := newGraph(posts)
	arrival := g.arrival()
	g.joinBySubject(arrival)

	threadOf := slices.Repeat([]int32{none}, len(g.up))
	short := 0
	for rank, node := range arrival {
		p, root := posts[node], g.root(node)
		if int(g.size[root]) < settings.LeastPosts(p.Mail) && !p.Unthreaded {
			short, shortWords = short+1, shortWords+int64(p.Words)
			continue
		}
		if threadOf[root] == none {
			threadOf[root] = int32(len(threads))
			threads = append(threads, make([]*Post, 0, g.size[root]))
		}
		p.Thread, p.Rank = uint32(threadOf[root]), uint32(rank)
		threads[p.Thread] = append(threads[p.Thread], p)
	}
	count(dropped, source.ShortThread, short)
	return threads, shortWords
}

func count(dropped map[source.Reason]int64, reason source.Reason, n int) {
	if n > 0 {
		dropped[reason] += int64(n)
	}
}

// markThreaded takes a post that names no thread or parent, in a file where
// others do, for the start of a thread.
func markThreaded(posts []*Post) {
	if !slices.ContainsFunc(posts, func(p *Post) bool { return p.Unthreaded }) {
		return
	}
	threaded := map[string]bool{}
	for _, p := range posts {
		if !p.Unthreaded {
			threaded[p.Origin.File] = true
		}
	}
	for _, p := range posts {
		p.Unthreaded = !threaded[p.Origin.File]
	}
}

// arrival returns the posts by time, each reply after its parent.
func (g *graph) arrival() []int32 {
	var moved []int32
	depths := g.settleTimes()
	for node, depth := range depths {
		if depth > 0 {
			moved = append(moved, int32(node))
		}
	}
	slices.SortFunc(moved, func(a, b int32) int {
		if p, q := g.posts[a], g.posts[b]; p.Time != q.Time || depths[a] == depths[b] {
			return cmp.Or(compareTies(p, q), int(a-b))
		}
		return int(depths[a] - depths[b])
	})
	order := make([]int32, 0, len(g.posts))
	for node, p := range g.posts { // those that did not move are in order
		if depths[node] == 0 {
			for len(moved) > 0 && g.posts[moved[0]].Time < p.Time {
				order, moved = append(order, moved[0]), moved[1:]
			}
			order = append(order, int32(node))
		}
	}
	return append(order, moved...)
}

// settleTimes makes no reply earlier than its parent, and returns for each post
// how many of its ancestors share its time. A loop is cut at one of its posts.
func (g *graph) settleTimes() (depths []int32) {
	const unseen, climbing = -1, -2
	depths = slices.Repeat([]int32{unseen}, len(g.posts))
	var path []int32
	for start := range int32(len(g.posts)) {
		path = path[:0]
		for node := start; node != none && depths[node] == unseen; node = g.parent[node] {
			depths[node], path = climbing, append(path, node)
		}
		for _, node := range slices.Backward(path) {
			depths[node] = 0
			if parent := g.parent[node]; parent != none && depths[parent] != climbing && g.posts[parent].Time >= g.posts[node].Time {
				g.posts[node].Time, depths[node] = g.posts[parent].Time, depths[parent]+1
			}
		}
	}
	return depths
}

func (g *graph) joinBySubject(arrival []int32) {
	latest := newTable(0)
	for _, node := range arrival {
		p := g.posts[node]
		if !p.OffersSubject() {
			continue
		}
		if earlier := latest.get(p.Subject); earlier != none && p.JoinsBySubject(g.posts[earlier].Time) {
			g.join(node, earlier)
		}
		latest.set(p.Subject, node)
	}
}

// OffersSubject reports whether the post takes part in joining by subject.
func (p *Post) OffersSubject() bool {
	return p.Subject != 0 && !p.Unthreaded && p.Time != source.NoTime
}

// JoinsBySubject reports whether the post joins the latest of its subject, which has the given time.
func (p *Post) JoinsBySubject(latest int64) bool {
	return len(p.Parents) == 0 && p.ThreadID == 0 && p.Time-latest <= SubjectWindow.Milliseconds()
}
