// Package repeat finds the stretches of posts that already stood in an earlier post, or earlier in their own.
//
// It works as a compressor does. Of every five successive windows of eight words, the one with the least
// hash is an anchor, so any twelve words hold one, the same wherever they stand. A table of fixed size
// gives an anchor's latest place, and the words there are compared. So it finds nothing that is no
// repeat, and misses one only where the table has lost that place to other words.
package repeat

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"wordburst/internal/hugepage"
	"wordburst/internal/prefetch"
	"wordburst/pipeline/token"
)

const (
	// Least is the length of the shortest repeat.
	Least  = 12
	window = 8
)

// A Code is a hash of a word. Unlike its id, it is the same in every run.
type Code uint16

// Codes holds the code of each id of one dictionary.
type Codes []Code

// Update adds those of the dictionary's new words.
func (c *Codes) Update(words token.Words) {
	for id := len(*c); id < words.Len(); id++ {
		*c = append(*c, Code(xxhash.Sum64(words.At(uint32(id)))))
	}
}

// Append appends the codes of ids, which may be marked.
func (c Codes) Append(to []Code, ids []uint32) []Code {
	to = slices.Grow(to, len(ids))
	added := to[len(to):][:len(ids)]
	for i, id := range ids {
		added[i] = c[id&^token.Stop]
	}
	return to[:len(to)+len(ids)]
}

// A History gives the codes of an earlier post from one place up to another, or as many as it has.
// They are valid until its next call.
type History func(post uint32, from, to int) []Code

// A Span is the words of a post from one place up to another.
type Span struct{ From, To uint32 }

// A Finder is shown posts in order, under rising numbers.
type Finder struct {
	slots  []slot
	places []uint32
}

// A slot is where an anchor last stood. Its place is 0 while it is empty.
type slot struct {
	post         uint32
	place        uint16 // so a long post's later words are not remembered
	surroundings surroundings
}

// NewFinder returns a finder whose table suits so many words. It takes up to 128 MiB.
func NewFinder(words int64) *Finder {
	return &Finder{slots: hugepage.Make[slot](int(FinderBytes(words) / 8))}
}

// FinderBytes returns the size of that table.
func FinderBytes(words int64) int64 { return 8 << min(bits.Len64(uint64(words/8+1024)), 24) }

func (f *Finder) slotOf(a Anchor) uint32 { return uint32(a>>hashShift) & uint32(len(f.slots)-1) }

// Prefetch gets the table ready for the anchors of a post that is to come.
func (f *Finder) Prefetch(anchors []Anchor) {
	f.places = f.places[:0]
	for _, a := range anchors[:min(len(anchors), 256)] {
		f.places = append(f.places, f.slotOf(a))
	}
	prefetch.At(f.slots, f.places)
}

// Find adds a post's repeats to its [Floods], in order, and remembers the post. Without a history it only remembers.
func (f *Finder) Find(spans []Span, number uint32, post []Code, anchors []Anchor, history History) []Span {
	first, covered := len(spans), 0
	for _, a := range anchors {
		latest, place := &f.slots[f.slotOf(a)], a.place()
		earlier := *latest
		if place <= math.MaxUint16 {
			*latest = slot{number, uint16(place), a.surroundings()}
		}
		if !earlier.surroundings.mayRepeat(a.surroundings()) || earlier.place == 0 || place < covered || history == nil {
			continue
		}
		read := func(from, to int) []Code { return history(earlier.post, from, to) }
		if earlier.post == number {
			read = func(from, to int) []Code { return post[min(from, len(post)):min(to, len(post))] }
		}
		from, to := match(post, place, int(earlier.place), max(0, covered-Least), read)
		if to-from < Least {
			continue
		}
		covered = to
		if last := len(spans) - 1; last >= first && int(spans[last].To) >= from {
			spans[last] = Span{min(spans[last].From, uint32(from)), uint32(to)}
		} else {
			spans = append(spans, Span{uint32(from), uint32(to)})
		}
	}
	if first > 0 {
		slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	}
	return spans
}

// match returns how far around a place the post agrees with the earlier words around theirs, back to floor at most.
func match(post []Code, place, theirs, floor int, read func(from, to int) []Code) (from, to int) {
	const step = 32
	shift := theirs - place
	for to = place; to < len(post); {
		earlier := read(to+shift, to+shift+step)
		n := 0
		for n < len(earlier) && to < len(post) && earlier[n] == post[to] {
			n, to = n+1, to+1
		}
		if n < step {
			break
		}
	}
	floor = max(floor, -shift)
	for from = place; from > floor && to > place; {
		earlier := read(max(floor, from-step)+shift, from+shift)
		n := len(earlier)
		for n > 0 && earlier[n-1] == post[from-1] {
			n, from = n-1, from-1
		}
		if n > 0 || len(earlier) == 0 {
			break
		}
	}
	return from, to
}

// Remove takes some spans, in the order of their starts, out of a post's ids, in place.
func Remove(ids []uint32, spans []Span) []uint32 {
	kept, next := ids[:0], uint32(0)
	for _, s := range spans {
		kept, next = append(kept, ids[min(next, s.From):s.From]...), max(next, s.To)
	}
	return append(kept, ids[next:]...)
}
