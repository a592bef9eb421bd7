package collate

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"

	"wordburst/internal/spill"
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

	g := link(posts)
	arrival := g.arrival(posts)
	g.joinBySubject(posts, arrival)

	numbering := newNumbering(nil, math.MaxInt64, len(posts), g.forest, settings)
	for _, n := range arrival {
		p := posts[n]
		if !numbering.keep(n, p) {
			continue
		} else if int(p.Thread) == len(threads) {
			threads = append(threads, make([]*Post, 0, g.forest.size(g.forest.root(n))))
		}
		threads[p.Thread] = append(threads[p.Thread], p)
	}
	count(dropped, source.ShortThread, numbering.short)
	return threads, numbering.shortWords
}

// A numbering is shown the posts in order of arrival, and numbers them and their threads.
type numbering struct {
	forest   forest
	settings recur.Settings
	byRoot   *spill.Array[uint32] // one more than the thread's number

	rank, threads uint32
	short         int
	shortWords    int64
}

func newNumbering(budget *Budget, memory int64, posts int, f forest, settings recur.Settings) *numbering {
	return &numbering{forest: f, settings: settings, byRoot: spill.NewArray[uint32](budget, memory, posts)}
}

// keep reports whether the post's thread is long enough.
func (m *numbering) keep(n node, p *Post) bool {
	root := m.forest.root(n)
	m.rank++
	if m.forest.size(root) < m.settings.LeastPosts(p.Mail) && !p.Unthreaded {
		m.short, m.shortWords = m.short+1, m.shortWords+int64(p.Words)
		return false
	}
	if m.byRoot.Get(root) == 0 {
		m.threads++
		m.byRoot.Set(root, m.threads)
	}
	p.Thread, p.Rank = m.byRoot.Get(root)-1, m.rank-1
	return true
}

func count(dropped map[source.Reason]int64, reason source.Reason, n int) {
	if n > 0 {
		dropped[reason] += int64(n)
	}
}

// threadedFiles returns those in which some post names a thread or parent.
// A post there that names neither is the start of a thread.
func threadedFiles(posts iter.Seq[*Post]) map[string]bool {
	threaded := map[string]bool{}
	for p := range posts {
		if !p.Unthreaded {
			threaded[p.Origin.File] = true
		}
	}
	return threaded
}

func markThreaded(posts []*Post) {
	if !slices.ContainsFunc(posts, func(p *Post) bool { return p.Unthreaded }) {
		return
	}
	threaded := threadedFiles(slices.Values(posts))
	for _, p := range posts {
		p.Unthreaded = !threaded[p.Origin.File]
	}
}

// arrival returns the posts by time, each reply after its parent.
func (g graph) arrival(posts []*Post) []node {
	g.lineage.settleTimes(len(posts))
	var moved []node
	for n := range node(len(posts)) {
		if d := g.lineage.Get(n); d.moved() {
			posts[n].Time, moved = d.time, append(moved, n)
		}
	}
	slices.SortFunc(moved, func(a, b node) int {
		if d, e := g.lineage.Get(a), g.lineage.Get(b); d.time != e.time || d.depth != e.depth {
			return cmp.Or(cmp.Compare(d.time, e.time), cmp.Compare(d.depth, e.depth))
		}
		return cmp.Or(compareTies(posts[a], posts[b]), int(a-b))
	})
	order := make([]node, 0, len(posts))
	for n := range node(len(posts)) { // those that did not move are in order
		if d := g.lineage.Get(n); !d.moved() {
			for len(moved) > 0 && posts[moved[0]].Time < d.time {
				order, moved = append(order, moved[0]), moved[1:]
			}
			order = append(order, n)
		}
	}
	return append(order, moved...)
}

func (g graph) joinBySubject(posts []*Post, arrival []node) {
	latest := newTable(0)
	for _, n := range arrival {
		p := posts[n]
		if !p.OffersSubject() {
			continue
		}
		if earlier := latest.get(p.Subject); earlier != none && p.JoinsBySubject(posts[earlier].Time) {
			g.forest.join(n, earlier)
		}
		latest.set(p.Subject, n)
	}
}

// OffersSubject reports whether the post takes part in joining by subject.
func (p *Post) OffersSubject() bool {
	return p.Subject != 0 && !p.Unthreaded && p.Time != source.NoTime
}

// JoinsBySubject reports whether the post joins the latest of its subject, which has the given time.
func (p *Post) JoinsBySubject(latest int64) bool {
	return p.namesNone() && inSubjectWindow(p.Time, latest)
}

func (p *Post) namesNone() bool { return len(p.Parents) == 0 && p.ThreadID == 0 }

func inSubjectWindow(time, latest int64) bool { return time-latest <= SubjectWindow.Milliseconds() }
