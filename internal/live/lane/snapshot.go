package lane

import (
	"maps"
	"slices"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
)

// A Snapshot is a lane at one moment. Taking it is cheap, and the costly work on it
// can go on in other goroutines while the lane takes more posts.
type Snapshot struct {
	Status

	settings Settings
	recent   []int64
	seen     [2][]collate.Key
	closed   ring
	bursts   *burst.Snapshot
	open     []thread
	names    map[name]owner // a thread is known by its place alone, which never changes
}

// Snapshot takes time in proportion to the open threads, and to the words watched for bursts.
func (l *Lane) Snapshot() *Snapshot {
	s := &Snapshot{
		Status: l.Status(), settings: l.settings, recent: slices.Clone(l.clock.recent),
		seen: [2][]collate.Key{l.seen.older.keys, l.seen.newer.keys}, closed: l.closed,
		open: make([]thread, 0, l.open.Len()), names: maps.Clone(l.names),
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
	for i := range s.open {
		if t := &s.open[i]; counts.settle(t, s.settings.Text.MinPosts) {
			kept = append(kept, t.since(s.closed.start))
		}
	}
	return s.closed.summary(minCount, kept), counts
}
