package collate

import (
	"encoding/binary"
	"slices"
)

// A Clash is two posts of different files that have one id.
type Clash struct{ First, Second *Post }

// leastClashes is more than a few careless rows would explain.
const leastClashes = 10

// FindClash returns an example if most of the ids that files share are of different posts, as where each
// export numbers its own from 1. An edit keeps a post's author and time. Mail's ids are unique by design.
func FindClash(posts []*Post) *Clash {
	if len(posts) == 0 || !slices.ContainsFunc(posts, func(p *Post) bool { return !p.Mail && p.Origin.File != posts[0].Origin.File }) {
		return nil
	}
	firsts := newTable(len(posts))
	var found clashes
	for i, p := range posts {
		key := p.Key()
		if key == 0 || p.Mail {
			continue
		}
		found.add(posts[firsts.getOrSet(key, int32(i))], p, i)
	}
	return found.verdict()
}

// FindClash is [FindClash] for a log.
func (l *PostLog) FindClash() *Clash {
	if len(l.codec.files.names) < 2 || l.onlyMail {
		return nil
	}
	byID, place := l.newSorter(nil), uint32(0)
	var data []byte
	for p := range l.All() {
		if key := p.Key(); key != 0 && !p.Mail {
			data = l.codec.Append(binary.LittleEndian.AppendUint32(data[:0], place), p)
			byID.Add(uint64(key), data)
		}
		place++
	}
	sorted := byID.Sort()
	defer sorted.Close()
	var found clashes
	var first, p Post
	for posts := sorted.Cursor(); posts.Valid(); {
		key := posts.Key()
		l.codec.Decode(posts.Data()[4:], &first)
		for posts.Next(); posts.At(key); posts.Next() {
			l.codec.Decode(posts.Data()[4:], &p)
			found.add(&first, &p, int(binary.LittleEndian.Uint32(posts.Data())))
		}
	}
	return found.verdict()
}

type clashes struct {
	shared, differing int
	example           *Clash
	place             int // of the example, which is the first to be read
}

// add takes a post with the first that has its id.
func (c *clashes) add(first, p *Post, place int) {
	if first.Origin.File == p.Origin.File {
		return
	}
	c.shared++
	if p.Content == first.Content || p.Author == first.Author && p.Time == first.Time && p.Author != 0 {
		return
	}
	c.differing++
	if c.example == nil || place < c.place {
		c.example, c.place = &Clash{new(*first), new(*p)}, place
	}
}

func (c *clashes) verdict() *Clash {
	if c.differing < leastClashes || 2*c.differing <= c.shared {
		return nil
	}
	return c.example
}
