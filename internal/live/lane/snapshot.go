package lane

import (
	"maps"
	"slices"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/pipeline/repeat"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
)

// A Snapshot is a lane at one moment. Taking it is cheap, and the costly work on it
// can go on in other goroutines while the lane takes more posts.
type Snapshot struct {
	Status

	settings Settings
	recent   []int64
	memories [][]collate.Key // the generations of each
	history  [][]repeat.Code
	run      run
	closed   ring
	bursts   *burst.Snapshot
	open     []thread
	names    map[name]owner // a thread is known by its place alone, which never changes
}

// Snapshot takes time in proportion to the open threads, and to the words watched for bursts.
func (l *Lane) Snapshot() *Snapshot {
	s := &Snapshot{
		Status: l.Status(), settings: l.settings, recent: slices.Clone(l.clock.recent),
		history: l.history.posts, run: l.run, closed: l.closed,
		open: make([]thread, 0, l.open.Len()), names: maps.Clone(l.names),
	}
	for _, m := range l.memories() {
		s.memories = append(s.memories, m.older.keys, m.newer.keys)
	}
	s.closed.current = l.closed.current.share()
	if l.bursts != nil {
		s.bursts = l.bursts.caughtUp().Snapshot()
	}
	for e := l.open.Front(); e != nil; e = e.Next() {
		s.open = append(s.open, *e.Value.(*thread))
	}
	return s
}

// Result returns what the lane would hold if all its threads closed now: the summary
// of the words used at least minCount times, and the counts.
func (s *Snapshot) Result(minCount uint64) (*recur.Summary, Counts) {
	counts := s.Counts
	counts.Dropped = maps.Clone(counts.Dropped)
	var kept [][]post
	for _, open := range s.open {
		if t := counts.settle(open, s.settings.Text); len(t.posts) > 0 {
			kept = append(kept, t.since(s.closed.start))
		}
	}
	return s.closed.summary(minCount, kept), counts
}
