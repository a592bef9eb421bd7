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

	// Undecodable counts the runs dropped from it because they did not decode.
	Undecodable uint32
	Time        int64
	Unthreaded  bool
	Stamped     bool // as in [source.Post]

	ID       string
	Parents  []Key // ancestors, the one it answers last
	ThreadID Key   // the thread's id, where the source names one
	Subject  Key
	Author   Key
	Content  Key   // tells apart copies that differ
	Offset   int64 // in its file
}

// An Origin is shared by the posts that come from one place.
type Origin struct{ File, Group string }

// compareCopies orders posts by their own data alone, so that the order of the
// files never matters. Of a post's copies, the one that counts comes first.
func compareCopies(a, b *Post) int {
	if a.Time != b.Time {
		return cmp.Compare(a.Time, b.Time)
	}
	if a.inReadOrder() != b.inReadOrder() {
		if a.inReadOrder() {
			return -1
		}
		return 1
	} else if a.inReadOrder() {
		return 0
	}
	if order := strings.Compare(a.ID, b.ID); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(b.Words, a.Words), cmp.Compare(a.Content, b.Content), cmp.Compare(a.Undecodable, b.Undecodable))
}

// inReadOrder reports whether nothing but its place in the input orders the post.
func (p *Post) inReadOrder() bool { return p.Time == source.NoTime && p.Unthreaded }

// distinct sorts posts and keeps one copy of each.
func distinct(posts []*Post) []*Post {
	posts = sorted(posts)
	kept, seen := posts[:0], map[Key]bool{}
	for _, p := range posts {
		if p.inReadOrder() || p.Stamped {
			key := p.Fingerprint()
			if p.ID != "" && seen[key] {
				continue
			}
			seen[key] = true
		} else if len(kept) > 0 && kept[len(kept)-1].sameAs(p) {
			continue
		}
		kept = append(kept, p)
	}
	return kept
}

func (p *Post) sameAs(q *Post) bool {
	return p.Time == q.Time && p.ID == q.ID && (!p.goesByContent() || p.Content == q.Content)
}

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
	if p.Stamped {
		time = source.NoTime
	}
	var buffer [16]byte
	binary.LittleEndian.PutUint64(buffer[:], uint64(key))
	binary.LittleEndian.PutUint64(buffer[8:], uint64(time))
	return KeyOf(buffer[:])
}
