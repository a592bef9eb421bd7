// Package repeat finds the stretches of posts that already stood in an earlier post, or earlier in their own.
//
// It works as a compressor does. Of every five successive windows of eight words, the one with the least
// hash is an anchor, so any twelve words hold one, the same wherever they stand. A table of fixed size
// gives an anchor's latest place, and the words there are compared. So it finds nothing that is no
// repeat, and misses one only where the table has lost that place to other words.
package repeat

import (
	"cmp"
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

// An Anchor is a window's hash above the place of its last word in its post.
type Anchor uint64

const (
	placeBits = 25 // a post of 64 MiB has no more words
	placeMask = 1<<placeBits - 1
	tagMask   = 1<<32 - 1 - placeMask
)

// AppendAnchors appends those of one post.
func AppendAnchors(anchors []Anchor, post []Code) []Anchor {
	if len(post) < Least {
		return anchors
	}
	n := len(anchors)
	anchors = slices.Grow(anchors, len(post))[:n+len(post)]
	var rolling uint64
	var a, b, c, d, latest Anchor // zero until there are five windows, and then the least
	for i, code := range post {
		rolling = rolling<<(64/window) + (uint64(code)+1)*0x9E3779B97F4A7C15
		hi, lo := bits.Mul64(rolling, 0xD1B54A32D192ED03)
		e := Anchor((hi^lo)<<placeBits | uint64(i&placeMask))
		if i < window-1 {
			e = 0
		}
		least := min(a, b, c, d, e)
		anchors[n] = least
		n += int(min(least^latest, 1))
		a, b, c, d, latest = b, c, d, e, least
	}
	return anchors[:n]
}

// A History gives the codes of an earlier post from one place up to another, or as many as it has.
// They are valid until its next call.
type History func(post uint32, from, to int) []Code

// A Span is the words of a post from one place up to another.
type Span struct{ From, To uint32 }

// A Finder is shown posts in order, under rising numbers.
type Finder struct {
	slots  []uint64 // a post's number, then some bits of the anchor's hash, and its place
	places []uint32
}

// NewFinder returns a finder whose table suits so many words. It takes up to 128 MiB.
func NewFinder(words int64) *Finder {
	return &Finder{slots: hugepage.Make[uint64](1 << min(bits.Len64(uint64(words/8+1024)), 24))}
}

func (f *Finder) slotOf(a Anchor) uint32 { return uint32(a>>32) & uint32(len(f.slots)-1) }

// Prefetch gets the table ready for the anchors of a post that is to come.
func (f *Finder) Prefetch(anchors []Anchor) {
	f.places = f.places[:0]
	for _, a := range anchors[:min(len(anchors), 256)] {
		f.places = append(f.places, f.slotOf(a))
	}
	prefetch.At(f.slots, f.places)
}

// Find appends a post's repeats in order, and remembers the post. Without a history it only remembers.
func (f *Finder) Find(spans []Span, number uint32, post []Code, anchors []Anchor, history History) []Span {
	first, covered := len(spans), 0
	for _, a := range anchors {
		slot, place := &f.slots[f.slotOf(a)], int(a&placeMask)
		earlier := *slot
		*slot = uint64(number)<<32 | uint64(uint32(a))
		if earlier == 0 || (earlier^uint64(a))&tagMask != 0 || place < covered || history == nil {
			continue
		}
		read := func(from, to int) []Code { return history(uint32(earlier>>32), from, to) }
		if uint32(earlier>>32) == number {
			read = func(from, to int) []Code { return post[min(from, len(post)):min(to, len(post))] }
		}
		from, to := match(post, place, int(earlier&placeMask), max(0, covered-Least), read)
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
	if len(post) >= leastFlood && history != nil {
		spans = appendFloods(spans, post)
		slices.SortFunc(spans[first:], func(a, b Span) int { return cmp.Compare(a.From, b.From) })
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
