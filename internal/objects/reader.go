package objects

import (
	"context"
	"io"
	"slices"
	"sync"
)

const (
	// BlockSize is how much one request fetches.
	BlockSize = 1 << 20
	// MaxParallel is the most requests that one reader should have under way.
	MaxParallel = 32
	// headSize is the length of the first block if little may be read.
	headSize = 64 << 10
	// KeptBlocks is how many a reader keeps for a caller that reads in several places by turns, as in Parquet's columns.
	KeptBlocks = 16
)

// ReadOptions say how far a [Reader] fetches ahead.
type ReadOptions struct {
	// Ahead returns how many blocks may be under way beyond the one that is being read.
	Ahead func() int
	// Head makes the first request a short one.
	Head bool
}

// A Reader fetches an object in blocks, several at a time.
type Reader struct {
	ReadOptions
	object   *Object
	ctx      context.Context
	cancel   func()
	position int64

	mu     sync.Mutex
	blocks map[int64]*block
	recent []int64 // the blocks' numbers, with the one last wanted at the end
}

type block struct {
	buffer *[BlockSize]byte
	data   []byte
	err    error
	done   chan struct{}
	cancel func()
	run    int // how many blocks in a row had been read when this one was, or 0
}

var buffers = sync.Pool{New: func() any { return new([BlockSize]byte) }}

// shift is how much shorter the first block is than the others.
func (r *Reader) shift() int64 {
	if r.Head {
		return BlockSize - headSize
	}
	return 0
}

func (r *Reader) start(number int64) int64 { return max(0, number*BlockSize-r.shift()) }

// want starts to fetch those of n blocks that are not there yet.
func (r *Reader) want(first int64, n int) {
	for number := first; number < first+int64(n) && r.start(number) < r.object.Size; number++ {
		r.recent = append(slices.DeleteFunc(r.recent, func(other int64) bool { return other == number }), number)
		if r.blocks[number] != nil {
			continue
		}
		ctx, cancel := context.WithCancel(r.ctx)
		b := &block{done: make(chan struct{}), cancel: cancel}
		if size := min(r.start(number+1), r.object.Size) - r.start(number); size < BlockSize/4 {
			b.data = make([]byte, size)
		} else {
			b.buffer = buffers.Get().(*[BlockSize]byte)
			b.data = b.buffer[:size]
		}
		r.blocks[number] = b
		go func() {
			defer close(b.done)
			b.err = r.object.fetch(ctx, b.data, r.start(number))
		}()
	}
}

// drop forgets the blocks that it is true of, given their numbers and how many were wanted since.
func (r *Reader) drop(unwanted func(number int64, age int) bool) {
	age := len(r.recent)
	r.recent = slices.DeleteFunc(r.recent, func(number int64) bool {
		age--
		if !unwanted(number, age) {
			return false
		}
		b := r.blocks[number]
		delete(r.blocks, number)
		b.cancel()
		<-b.done
		if b.buffer != nil {
			buffers.Put(b.buffer)
		}
		return true
	})
}

// Prefetch starts to fetch the first n blocks.
func (r *Reader) Prefetch(n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.want(0, n)
}

func (r *Reader) Read(p []byte) (int, error) {
	n, err := r.read(p, r.position, true)
	r.position += int64(n)
	return n, err
}

// ReadAt implements [io.ReaderAt]. The longer a run of reads has been, the further it fetches ahead.
func (r *Reader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = r.read(p[n:], offset+int64(n), false)
		n += more
	}
	return n, err
}

// read copies from one block.
func (r *Reader) read(p []byte, offset int64, sequential bool) (int, error) {
	if offset >= r.object.Size {
		return 0, io.EOF
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	number := (offset + r.shift()) / BlockSize
	r.want(number, 1)
	b := r.blocks[number]
	if b.run == 0 {
		b.run = 1
		if before := r.blocks[number-1]; before != nil {
			b.run += before.run
		}
		if ahead := r.Ahead(); sequential {
			r.want(number+1, min(ahead, 4*(b.run-1)))
			r.drop(func(other int64, _ int) bool { return other < number })
		} else {
			r.want(number+1, min(ahead/2, b.run-1))
			r.drop(func(_ int64, age int) bool { return age >= KeptBlocks+ahead })
		}
	}
	<-b.done
	if b.err != nil {
		return 0, b.err
	}
	return copy(p, b.data[offset-r.start(number):]), nil
}

// Close stops all fetching.
func (r *Reader) Close() error {
	r.cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.drop(func(int64, int) bool { return true })
	return nil
}
