package job

import (
	"encoding/binary"

	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// A pack is its words, then its chunks, whose word numbers are the pack's own.
// Only the build that wrote it reads it, after checking its hash, so the layout
// is made for speed and the decoder trusts it.

// A word is twice its number, and one more if it is marked. wide takes the place of one that needs more than two bytes.
const wide = 0xFFFF

type buffer []byte

func (b *buffer) uint(n uint64)     { *b = binary.AppendUvarint(*b, n) }
func (b *buffer) count(n int)       { b.uint(uint64(n)) }
func (b *buffer) key(k collate.Key) { *b = binary.LittleEndian.AppendUint64(*b, uint64(k)) }
func (b *buffer) text(s string)     { b.count(len(s)); *b = append(*b, s...) }
func (b *buffer) bytes(s []byte)    { b.count(len(s)); *b = append(*b, s...) }

type encoder struct {
	numbers     []uint32 // 1 + the pack's number of each dictionary id, or 0
	ids         []uint32 // the reverse
	chunks      buffer
	chunk, pack buffer
}

// add returns the size of the chunk.
func (e *encoder) add(generation uint64, parsed *pipeline.Parsed, words token.Words) int {
	b := &e.chunk
	*b = (*b)[:0]
	b.uint(generation) // keeps the packs of equal inputs apart
	b.count(parsed.Undecodable)
	b.count(len(parsed.Dropped))
	for reason, n := range parsed.Dropped {
		b.text(string(reason))
		b.uint(uint64(n))
	}
	b.posts(parsed.Posts)
	e.numbers = append(e.numbers, make([]uint32, words.Len()-len(e.numbers))...)
	b.count(len(parsed.IDs))
	*b = e.appendIDs(*b, parsed.IDs)
	e.chunks.bytes(*b)
	return len(*b)
}

func (e *encoder) appendIDs(b []byte, ids []uint32) []byte {
	for _, marked := range ids {
		id := marked &^ token.Stop
		if e.numbers[id] == 0 {
			e.ids = append(e.ids, id)
			e.numbers[id] = uint32(len(e.ids))
		}
		number := 2*(e.numbers[id]-1) + marked/token.Stop
		b = binary.LittleEndian.AppendUint16(b, uint16(min(number, wide)))
		if number >= wide {
			b = binary.LittleEndian.AppendUint32(b, number)
		}
	}
	return b
}

// posts puts all ids and all parents together, so that each takes one allocation to load.
func (b *buffer) posts(posts []collate.Post) {
	var ids, parents buffer
	for i := range posts {
		ids = append(ids, posts[i].ID...)
		for _, parent := range posts[i].Parents {
			parents.key(parent)
		}
	}
	b.bytes(ids)
	b.count(len(parents) / 8)
	*b = append(*b, parents...)
	b.count(len(posts))
	for i := range posts {
		b.post(&posts[i])
	}
}

func (b *buffer) post(p *collate.Post) {
	b.count(len(p.ID))
	b.count(len(p.Parents))
	b.text(p.Origin.Group)
	for _, key := range [...]collate.Key{p.ThreadID, p.Subject, p.Author, p.Content, collate.Key(p.Time)} {
		b.key(key)
	}
	for _, n := range [...]uint64{
		uint64(p.Offset), uint64(p.Start), uint64(p.Words), uint64(p.Undecodable), uint64(p.Code), uint64(p.Tie),
		bit(p.Unthreaded), bit(p.Stamped), bit(p.Mail), bit(p.Ranked), bit(p.Counted),
	} {
		b.uint(n)
	}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// finish returns the pack, which is valid until the next call, and starts another.
func (e *encoder) finish(words token.Words) []byte {
	e.pack = e.pack[:0]
	e.pack.count(len(e.ids))
	for _, id := range e.ids {
		e.pack.bytes(words.At(id))
		e.numbers[id] = 0
	}
	e.pack = append(e.pack, e.chunks...)
	e.ids, e.chunks = e.ids[:0], e.chunks[:0]
	return e.pack
}
