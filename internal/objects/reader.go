package objects

import (
	"context"
	"io"
	"slices"
	"sync"
)

const (
	// SmallBlock is how much one request fetches for a caller that may skip about.
	SmallBlock = 1 << 20
	// LargeBlock is the size of the parts in which most objects are uploaded, and so stored.
	LargeBlock = 8 << 20
	// MaxParallel is the most requests that one reader has under way.
	MaxParallel = 32
	// KeptBlocks is how many a reader keeps for a caller that reads in several places by turns, as in Parquet's columns.
	KeptBlocks = 16
	headSize   = 64 << 10
)

// ReadOptions say how a [Reader] fetches.
type ReadOptions struct {
	BlockSize int64
	// Ahead returns how many bytes may be fetched before they are read. One block always may.
	Ahead func() int64
	// Head is for a caller that may need only the start, which is then fetched alone.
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
	data   []byte
	err    error
	done   chan struct{}
	cancel func()
	run    int64 // how many blocks in a row had been read when this one was, or 0
}

var spareBlocks sync.Pool

// newBlock reuses the memory of large blocks only, so that a small object holds no more than it needs.
func (r *Reader) newBlock(size int64) *block {
	b := &block{done: make(chan struct{})}
	if size < r.BlockSize/4 {
		b.data = make([]byte, size)
	} else if spare, ok := spareBlocks.Get().(*block); ok && int64(cap(spare.data)) == r.BlockSize {
		b.data = spare.data[:size]
	} else {
		b.data = make([]byte, size, r.BlockSize)
	}
	return b
}

// shift is how much shorter the first block is than the others.
func (r *Reader) shift() int64 {
	if r.Head {
		return r.BlockSize - headSize
	}
	return 0
}

func (r *Reader) start(number int64) int64 {
	return min(max(0, number*r.BlockSize-r.shift()), r.object.Size)
}

// want starts to fetch those of n blocks that are not there yet.
func (r *Reader) want(first, n int64) {
	for number := first; number < first+min(n, MaxParallel) && r.start(number) < r.object.Size; number++ {
		r.recent = append(slices.DeleteFunc(r.recent, func(other int64) bool { return other == number }), number)
		if r.blocks[number] != nil {
			continue
		}
		b := r.newBlock(r.start(number+1) - r.start(number))
		ctx, cancel := context.WithCancel(r.ctx)
		b.cancel, r.blocks[number] = cancel, b
		go func() {
			defer close(b.done)
			b.err = r.object.fetch(ctx, b.data, r.start(number))
		}()
	}
}

// drop forgets some blocks, given their numbers and how many others were wanted since.
func (r *Reader) drop(unwanted func(number, age int64) bool) {
	age := int64(len(r.recent))
	r.recent = slices.DeleteFunc(r.recent, func(number int64) bool {
		age--
		if !unwanted(number, age) {
			return false
		}
		b := r.blocks[number]
		delete(r.blocks, number)
		b.cancel()
		<-b.done
		if int64(cap(b.data)) == r.BlockSize {
			spareBlocks.Put(b)
		}
		return true
	})
}

// Prefetch starts to fetch the blocks of the first n bytes.
func (r *Reader) Prefetch(n int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.want(0, (n+r.BlockSize-1)/r.BlockSize)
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
	if offset < 0 || offset >= r.object.Size {
		return 0, io.EOF
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	number := (offset + r.shift()) / r.BlockSize
	r.want(number, 1)
	b := r.blocks[number]
	if b.run == 0 {
		b.run = 1
		if before := r.blocks[number-1]; before != nil {
			b.run += before.run
		}
		r.lookAhead(number, b.run, sequential)
	}
	<-b.done
	if b.err != nil {
		return 0, b.err
	}
	return copy(p, b.data[offset-r.start(number):]), nil
}

// lookAhead is called at the first read of a block.
func (r *Reader) lookAhead(number, run int64, sequential bool) {
	ahead := max(1, r.Ahead()/r.BlockSize)
	switch {
	case !sequential:
		r.want(number+1, min(ahead/2, run-1))
		r.drop(func(_, age int64) bool { return age >= KeptBlocks+ahead })
	case !r.Head || number > 0:
		r.drop(func(other, _ int64) bool { return other < number })
		r.want(number+1, ahead)
	}
}

// Close stops all fetching.
func (r *Reader) Close() error {
	r.cancel()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.drop(func(_, _ int64) bool { return true })
	return nil
}
