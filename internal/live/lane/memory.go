package lane

import "wordburst/pipeline/collate"

// A memory holds the latest keys, at least limit and under twice as many. When the
// newer of its two generations is full, the older is forgotten.
type memory struct {
	limit        int
	older, newer generation
}

type generation struct {
	keys []collate.Key // only appended to, so snapshots share it
	set  map[collate.Key]struct{}
}

// add reports whether key is new.
func (m *memory) add(key collate.Key) bool {
	if m.has(key) {
		return false
	}
	m.newer.add(key)
	if len(m.newer.keys) >= m.limit {
		clear(m.older.set)
		m.older, m.newer = m.newer, generation{set: m.older.set}
	}
	return true
}

func (m *memory) has(key collate.Key) bool { return m.newer.has(key) || m.older.has(key) }

func (m *memory) copyTo(to *memory) {
	for _, key := range m.older.keys {
		to.older.add(key)
	}
	for _, key := range m.newer.keys {
		to.newer.add(key)
	}
}

func (m *memory) len() int { return len(m.older.keys) + len(m.newer.keys) }

func (g *generation) has(key collate.Key) bool {
	_, found := g.set[key]
	return found
}

func (g *generation) add(key collate.Key) {
	if g.set == nil {
		g.set = map[collate.Key]struct{}{}
	}
	g.keys, g.set[key] = append(g.keys, key), struct{}{}
}

// memories are in the order in which they are stored.
func (l *Lane) memories() []*memory { return []*memory{&l.seen, &l.threadIDs, &l.threadedFiles} }

// Sibling returns a lane that has counted nothing, but knows a repeat of what l has.
func (l *Lane) Sibling() *Lane {
	sibling := New(l.settings)
	for i, m := range l.memories() {
		m.copyTo(sibling.memories()[i])
	}
	for _, post := range l.history.posts {
		sibling.history.add(post, nil)
	}
	return sibling
}
