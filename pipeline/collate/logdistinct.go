package collate

import (
	"encoding/binary"
	"iter"

	"wordburst/internal/spill"
)

// A nodeList holds posts in the order of [distinct].
type nodeList struct {
	records spill.Records
	copies  spill.Records // the places of those records that are no nodes
	count   int
}

func (s *nodeList) all(yield func(node, []byte) bool) {
	copies, n := s.copies.Cursor(), node(0)
	for place, data := range s.records.All() {
		if copies.At(place) {
			copies.Next()
			continue
		} else if int(n) == s.count || !yield(n, data) {
			return
		}
		n++
	}
}

func (s *nodeList) close() {
	s.records.Close()
	s.copies.Close()
}

// distinct is [distinct] for a log.
func (l *PostLog) distinct() *nodeList {
	var threaded map[string]bool
	if l.unthreaded {
		threaded = threadedFiles(l.All())
	}
	kept, fingerprints, place := l.budget.NewLog(), l.newSorter(nil), uint64(0)
	keep := func(p *Post) {
		if p.goesByFingerprint() {
			fingerprints.Add(uint64(p.Fingerprint()), binary.LittleEndian.AppendUint64(l.record[:0], place))
		}
		p.DropPlaceholder(func(key Key) bool { return l.placeholders[key] })
		l.record = l.codec.Append(l.record[:0], p)
		kept.Add(place, l.record)
		place++
	}
	ties := &tieGroup{log: l, keep: keep}
	for p := range l.codec.All(l.byTime) {
		if l.unthreaded {
			p.Unthreaded = !threaded[p.Origin.File]
		}
		ties.add(p)
	}
	ties.end()
	copies, count := l.laterCopies(fingerprints.Sort())
	return &nodeList{kept.Records(), copies, int(place) - count}
}

func (l *PostLog) byTime(yield func(uint64, []byte) bool) {
	defer l.Close()
	if !l.unordered {
		l.records(yield)
		return
	}
	sorter := l.newSorter(nil)
	for key, data := range l.records {
		sorter.Add(key, data)
	}
	l.Close()
	sorted := sorter.Sort()
	defer sorted.Close()
	sorted.All()(yield)
}

// laterCopies returns the places of all but the first post of each fingerprint.
func (l *PostLog) laterCopies(fingerprints spill.Records) (places spill.Records, count int) {
	defer fingerprints.Close()
	copies := l.newSorter(nil)
	for c := fingerprints.Cursor(); c.Valid(); {
		key := c.Key()
		for c.Next(); c.At(key); c.Next() {
			copies.Add(binary.LittleEndian.Uint64(c.Data()), nil)
			count++
		}
	}
	return copies.Sort(), count
}

// A tieGroup is [distinctTies] for posts that come by time. Even those of one time may be too many for memory.
type tieGroup struct {
	log  *PostLog
	keep func(*Post)

	before  Post
	started bool
	few     []Post
	many    *spill.Sorter // in their place
	ties    []*Post
}

func (g *tieGroup) add(p *Post) {
	if p.Time != g.before.Time {
		g.end()
	}
	if g.started && !p.inReadOrder() {
		p.rankAfter(&g.before)
	}
	g.before, g.started = *p, true
	if p.inReadOrder() {
		g.keep(p)
		return
	}
	g.few = append(g.few, *p)
	if int64(len(g.few)) > g.log.budget.Memory/64/postBytes {
		g.spill()
	}
}

func (g *tieGroup) spill() {
	l := g.log
	if g.many == nil {
		g.many = l.newSorter(l.tieBy(0, compareCopies))
	}
	for i := range g.few {
		p := &g.few[i]
		key := uint64(p.Key()) | 1<<63 // copies need only stand together, in their order
		if p.ID == "" {
			key = uint64(^p.Words)<<31 | uint64(p.Content>>33)
		}
		l.record = l.codec.Append(l.record[:0], p)
		g.many.Add(key, l.record)
	}
	g.few = g.few[:0]
}

func (g *tieGroup) end() {
	if g.many != nil {
		g.spill()
		sorted := g.log.sortTies(g.many.Sort())
		for p := range g.log.codec.All(sorted.All()) {
			g.keep(p)
		}
		sorted.Close()
	}
	g.ties = g.ties[:0]
	for i := range g.few {
		g.ties = append(g.ties, &g.few[i])
	}
	for _, p := range orderTies(g.ties) {
		g.keep(p)
	}
	g.few, g.many, g.started = g.few[:0], nil, false
}

// sortTies is [orderTies] for posts whose copies stand together.
func (l *PostLog) sortTies(copies spill.Records) spill.Records {
	defer copies.Close()
	sorter := l.newSorter(l.tieBy(0, compareTies))
	for p := range withoutCopies(l.codec.All(copies.All())) {
		var id [4]byte
		copy(id[:], p.ID)
		l.record = l.codec.Append(l.record[:0], p)
		sorter.Add(uint64(p.Tie)<<32|uint64(binary.BigEndian.Uint32(id[:])), l.record)
	}
	return sorter.Sort()
}

func withoutCopies(posts iter.Seq[*Post]) iter.Seq[*Post] {
	return func(yield func(*Post) bool) {
		var kept Post
		for p := range posts {
			if kept.Origin != nil && kept.absorb(p) {
				continue
			} else if kept.Origin != nil && !yield(&kept) {
				return
			}
			kept = *p
		}
		if kept.Origin != nil {
			yield(&kept)
		}
	}
}

// tieBy orders records that hold a post after so many bytes.
func (l *PostLog) tieBy(skip int, compare func(a, b *Post) int) spill.Tie {
	var p, q Post
	return func(a, b []byte) int {
		l.codec.Decode(a[skip:], &p)
		l.codec.Decode(b[skip:], &q)
		return compare(&p, &q)
	}
}
