// Package collate turns an archive's posts into one text: it drops repeats,
// finds the threads and puts them in order. It needs only a small record of each post.
package collate

import (
	"cmp"
	"encoding/binary"
	"strings"

	"wordburst/source"
)

// A Key is a hash that stands for a name. Zero is no name.
type Key uint64

// A Post is what is kept of a post besides its words.
type Post struct {
	// These come first, since a replay needs no others.
	Origin *Origin
	Start  int64  // the place of its first word in the spool
	Words  uint32 // how many it has
	// Thread is the index of its thread, and Rank its place among all posts by
	// time. [Thread] sets both.
	Thread, Rank uint32

	LeftOut
	Time       int64
	Unthreaded bool
	// These are as in [source.Post]. [Thread] sets the Tie of a post that is not Ranked.
	Stamped, Mail, Ranked, Counted bool
	Tie                            uint32

	ID       string
	Parents  []Key // ancestors, the one it answers last
	ThreadID Key   // the thread's id, where the source names one
	Subject  Key
	Author   Key
	Content  Key   // tells apart copies that differ
	Offset   int64 // in its file
}

// LeftOut counts the words that were left out of a post: runs that did not decode, code, and repeats.
type LeftOut struct{ Undecodable, Code, Repeated uint32 }

// An Origin is shared by the posts that come from one place.
type Origin struct{ File, Group string }

// compareTies orders posts by their own data alone, so that the order of the files never matters.
func compareTies(a, b *Post) int {
	switch {
	case a.Time != b.Time:
		return cmp.Compare(a.Time, b.Time)
	case a.inReadOrder() && b.inReadOrder():
		return 0
	case a.inReadOrder():
		return -1
	case b.inReadOrder():
		return 1
	}
	return cmp.Or(cmp.Compare(a.Tie, b.Tie), compareCopies(a, b))
}

// compareCopies brings a post's copies together, with the one that counts first.
func compareCopies(a, b *Post) int {
	if order := strings.Compare(a.ID, b.ID); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(b.Words, a.Words), cmp.Compare(a.Content, b.Content), cmp.Compare(a.Undecodable, b.Undecodable), cmp.Compare(a.Tie, b.Tie))
}

// inReadOrder reports whether nothing but its place in the input orders the post.
func (p *Post) inReadOrder() bool { return p.Time == source.NoTime && p.Unthreaded }

// sameAs is for posts of one time.
func (p *Post) sameAs(q *Post) bool {
	return p.ID == q.ID && (!p.goesByContent() || p.Content == q.Content) && (!p.goesByTie() || p.Tie == q.Tie)
}

// goesByTie is for rows with no id, of which a file may well have two alike.
func (p *Post) goesByTie() bool { return p.ID == "" && !p.Mail }

// goesByContent is also for an id with no time, as exports number their posts from 1.
func (p *Post) goesByContent() bool { return p.ID == "" || p.Time == source.NoTime }

// Fingerprint is the same for all copies of a post, and zero if nothing identifies it.
func (p *Post) Fingerprint() Key {
	if p.ID == "" && p.inReadOrder() {
		return 0
	}
	key, time := p.Key(), p.Time
	if p.goesByContent() {
		key ^= p.Content
	}
	if p.goesByTie() {
		key += Key(p.Tie)
	}
	if p.Stamped {
		time = source.NoTime
	}
	var buffer [16]byte
	binary.LittleEndian.PutUint64(buffer[:], uint64(key))
	binary.LittleEndian.PutUint64(buffer[8:], uint64(time))
	return KeyOf(buffer[:])
}
