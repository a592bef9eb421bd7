package spill

import (
	"encoding/binary"
	"iter"
	"slices"
)

// Records are those of a [Log] or a [Sorter]. They can be read many times, and by several goroutines at once.
type Records struct {
	log       *Log
	runs      []run // to be merged
	tie       Tie
	readBytes int // at a time, from each run
}

// A run is a stretch of a log.
type run struct{ from, to int64 }

// Close releases the file that holds the records, before their budget does.
func (r Records) Close() { r.log.Close() }

// All yields each record's key and data. The data are valid until the next.
func (r Records) All() iter.Seq2[uint64, []byte] {
	return func(yield func(uint64, []byte) bool) {
		for c := r.Cursor(); c.Valid() && yield(c.Key(), c.Data()); {
			c.Next()
		}
	}
}

// A Cursor stands at one record, so that several sequences can be read in step.
type Cursor struct {
	heap []*reader // the first is the least
	tie  Tie
}

// Cursor returns one that stands at the first record.
func (r Records) Cursor() *Cursor {
	c := &Cursor{tie: r.tie}
	for _, run := range r.runs {
		reader := &reader{log: r.log, run: run, buffer: make([]byte, min(int64(r.readBytes), run.to-run.from))}
		if reader.next() {
			c.heap = append(c.heap, reader)
		}
	}
	for i := len(c.heap)/2 - 1; i >= 0; i-- {
		c.sink(i)
	}
	return c
}

// Valid reports whether the cursor has not passed the last record.
func (c *Cursor) Valid() bool { return len(c.heap) > 0 }

// At reports whether the cursor stands at a record with the key.
func (c *Cursor) At(key uint64) bool { return len(c.heap) > 0 && c.heap[0].key == key }

// Key returns the record's key.
func (c *Cursor) Key() uint64 { return c.heap[0].key }

// Data returns the record's bytes, which are valid until the cursor moves.
func (c *Cursor) Data() []byte { return c.heap[0].data }

// Next moves on by one record.
func (c *Cursor) Next() {
	if !c.heap[0].next() {
		last := len(c.heap) - 1
		c.heap[0], c.heap = c.heap[last], c.heap[:last]
	}
	c.sink(0)
}

// sink is written out, as container/heap's calls through an interface would be most of a merge.
func (c *Cursor) sink(i int) {
	for heap := c.heap; 2*i+1 < len(heap); {
		child := 2*i + 1
		if child+1 < len(heap) && c.before(heap[child+1], heap[child]) {
			child++
		}
		if !c.before(heap[child], heap[i]) {
			return
		}
		heap[i], heap[child], i = heap[child], heap[i], child
	}
}

func (c *Cursor) before(a, b *reader) bool {
	if a.key != b.key {
		return a.key < b.key
	}
	return c.winsTie(a, b)
}

func (c *Cursor) winsTie(a, b *reader) bool {
	if c.tie != nil {
		if order := c.tie(a.data, b.data); order != 0 {
			return order < 0
		}
	}
	return a.to < b.to
}

// A reader goes through one run.
type reader struct {
	key  uint64
	data []byte

	log *Log
	run
	buffer, unread []byte
}

func (r *reader) next() bool {
	if !r.fill(keyBytes+binary.MaxVarintLen64) || len(r.unread) == 0 {
		return false
	}
	length, n := binary.Uvarint(r.unread[keyBytes:])
	end := keyBytes + n + int(length)
	if !r.fill(end) {
		return false
	}
	r.key, r.data, r.unread = binary.LittleEndian.Uint64(r.unread), r.unread[keyBytes+n:end:end], r.unread[end:]
	return true
}

// fill makes n bytes unread, or as many as the run has left.
func (r *reader) fill(n int) (ok bool) { return len(r.unread) >= n || r.from == r.to || r.refill(n) }

func (r *reader) refill(n int) (ok bool) {
	r.buffer = slices.Grow(r.buffer[:0], n)
	kept := copy(r.buffer[:cap(r.buffer)], r.unread)
	r.unread = r.buffer[:min(int64(cap(r.buffer)), int64(kept)+r.to-r.from)]
	ok = r.log.readAt(r.unread[kept:], r.from)
	r.from += int64(len(r.unread) - kept)
	return ok
}
