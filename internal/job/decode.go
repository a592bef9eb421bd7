package job

import (
	"encoding/binary"
	"slices"

	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// A cursor reads what a [buffer] holds.
type cursor []byte

func (c *cursor) uint() uint64 {
	n, size := binary.Uvarint(*c)
	*c = (*c)[size:]
	return n
}

func (c *cursor) take(n uint64) (taken []byte) {
	taken, *c = (*c)[:n], (*c)[n:]
	return taken
}

func (c *cursor) key() collate.Key { return collate.Key(binary.LittleEndian.Uint64(c.take(8))) }
func (c *cursor) bytes() []byte    { return c.take(c.uint()) }

type decoder struct {
	ids    []uint32 // the dictionary's id of each of the pack's words
	chunks []cursor
}

func (d *decoder) start(pack cursor, dictionary *token.Dictionary) {
	d.ids, d.chunks = dictionary.AppendIDs(d.ids[:0], int(pack.uint()), pack.bytes), d.chunks[:0]
	for len(pack) > 0 {
		d.chunks = append(d.chunks, pack.bytes())
	}
}

// read overwrites parsed with a chunk of a file. Its posts are new.
func (d *decoder) read(index int, file string, parsed *pipeline.Parsed) {
	c := d.chunks[index]
	c.uint() // the generation
	parsed.Undecodable, parsed.Dropped = int(c.uint()), map[source.Reason]int64{}
	for range c.uint() {
		reason := source.Reason(c.bytes())
		parsed.Dropped[reason] = int64(c.uint())
	}
	parsed.Posts = c.posts(file)
	n := int(c.uint())
	parsed.IDs = slices.Grow(parsed.IDs[:0], n)[:n]
	renumber(parsed.IDs, c, d.ids)
}

func renumber(to []uint32, from []byte, ids []uint32) {
	at := 0
	for i := range to {
		number := uint32(binary.LittleEndian.Uint16(from[at : at+2]))
		at += 2
		if number == wide {
			number, at = binary.LittleEndian.Uint32(from[at:]), at+4
		}
		to[i] = ids[number/2] | number%2*token.Stop
	}
}

func (c *cursor) posts(file string) []collate.Post {
	ids, parents := string(c.bytes()), make([]collate.Key, c.uint())
	for i := range parents {
		parents[i] = c.key()
	}
	posts, origins := make([]collate.Post, c.uint()), map[string]*collate.Origin{}
	for i := range posts {
		p, idLength, n, group := &posts[i], c.uint(), c.uint(), c.bytes()
		p.ID, ids = ids[:idLength], ids[idLength:]
		p.Parents, parents = parents[:n:n], parents[n:]
		p.Origin = origins[string(group)]
		if p.Origin == nil {
			p.Origin = &collate.Origin{File: file, Group: string(group)}
			origins[p.Origin.Group] = p.Origin
		}
		p.ThreadID, p.Subject, p.Author, p.Content, p.Time = c.key(), c.key(), c.key(), c.key(), int64(c.key())
		p.Offset, p.Start = int64(c.uint()), int64(c.uint())
		p.Words, p.Undecodable, p.Code, p.Tie = uint32(c.uint()), uint32(c.uint()), uint32(c.uint()), uint32(c.uint())
		p.Unthreaded, p.Stamped, p.Mail, p.Ranked, p.Counted = c.uint() == 1, c.uint() == 1, c.uint() == 1, c.uint() == 1, c.uint() == 1
	}
	return posts
}
