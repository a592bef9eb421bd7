package spill

import (
	"iter"
	"slices"
	"unsafe"
)

// Buckets deal numbers out in one pass, so that each bucket can then be read alone and in order.
// One goroutine adds them, and then any number may read.
type Buckets struct {
	log     *Log
	pending [][]uint64
	written [][]run
}

// NewBuckets returns n empty buckets that take about limit bytes of memory.
func (b *Budget) NewBuckets(n int, limit int64) *Buckets {
	const leastBlock = 64
	buckets := &Buckets{log: b.NewLog(), pending: make([][]uint64, n), written: make([][]run, n)}
	for i := range buckets.pending {
		buckets.pending[i] = make([]uint64, 0, min(max(int(limit)/8/n, leastBlock), writeBytes/8))
	}
	return buckets
}

// Add appends a number to a bucket.
func (b *Buckets) Add(bucket int, value uint64) {
	if len(b.pending[bucket]) == cap(b.pending[bucket]) {
		b.write(bucket)
	}
	b.pending[bucket] = append(b.pending[bucket], value)
}

func (b *Buckets) write(bucket int) {
	from := b.log.Len()
	b.log.write(blockBytes(b.pending[bucket]))
	b.written[bucket], b.pending[bucket] = append(b.written[bucket], run{from, b.log.Len()}), b.pending[bucket][:0]
}

// Flush ends the adding, and frees the buckets' memory.
func (b *Buckets) Flush() {
	for bucket := range b.pending {
		b.write(bucket)
	}
	b.pending = nil
}

// Blocks yields the numbers of a flushed bucket, some at a time. They are valid until the next.
func (b *Buckets) Blocks(bucket int) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		var block []uint64
		for _, run := range b.written[bucket] {
			n := int(run.to-run.from) / 8
			block = slices.Grow(block[:0], n)[:n]
			if !b.log.readAt(blockBytes(block), run.from) || !yield(block) {
				return
			}
		}
	}
}

func blockBytes(block []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(block))), 8*len(block))
}
