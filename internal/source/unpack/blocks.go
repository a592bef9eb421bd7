package unpack

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// A block is a part of a compressed file that can be decoded without the others.
type block struct {
	// content decodes the block as it is read.
	content io.Reader

	size     int64 // of the content, or a guess
	overhead int64 // the memory that decoding takes besides
	// putBack is set if the block's end is a guess. It returns the block to
	// the cutter, which makes sure of the next end.
	putBack func()

	decoded chan struct{} // closed once content is in memory, or err is set
	err     error
}

func (b *block) cost() int64 { return b.size + b.overhead }

// A cutter returns the next block, or [io.EOF].
type cutter func() (*block, error)

// A blockReader decodes blocks side by side, and yields them in order. Only the
// goroutine that reads it reads the input, so Close never waits for a pipe.
type blockReader struct {
	cut    cutter
	budget Budget

	queue  []*block
	cutErr error // what follows the queue

	workers sync.WaitGroup
	closed  atomic.Bool
}

func (r *blockReader) Read(p []byte) (int, error) {
	for {
		r.cutAhead()
		if len(r.queue) == 0 {
			return 0, r.cutErr
		}
		first := r.queue[0]
		<-first.decoded
		if first.err != nil && first.putBack != nil {
			r.putAllBack()
			continue
		} else if first.err != nil {
			return 0, first.err
		}
		n, err := first.content.Read(p)
		if !errors.Is(err, io.EOF) {
			first.err = err
			return n, err
		}
		r.queue = slices.Delete(r.queue, 0, 1)
		if n > 0 {
			return n, nil
		}
	}
}

func (r *blockReader) cutAhead() {
	for r.cutErr == nil && r.hasRoom() {
		var b *block
		b, r.cutErr = r.cut()
		if r.cutErr != nil {
			return
		}
		b.decoded, r.queue = make(chan struct{}), append(r.queue, b)
		r.workers.Go(func() { r.decode(b) })
	}
}

// maxQueue is a block for each core, and the one being read.
var maxQueue = runtime.GOMAXPROCS(0) + 1

// hasRoom takes the next block to cost what the last one does.
func (r *blockReader) hasRoom() bool {
	if len(r.queue) == 0 {
		return true
	}
	last := r.queue[len(r.queue)-1]
	cost := last.cost()
	for _, b := range r.queue {
		cost += b.cost()
	}
	return len(r.queue) < maxQueue && cost <= r.budget()
}

// decode keeps a block's content in memory, so that none is used before its check.
func (r *blockReader) decode(b *block) {
	defer close(b.decoded)
	const step = 256 << 10
	content := bytes.NewBuffer(make([]byte, 0, b.size+bytes.MinRead))
	for b.err == nil {
		_, b.err = io.CopyN(content, b.content, step)
		if r.closed.Load() {
			b.err = io.ErrClosedPipe
		}
	}
	b.content = content
	if errors.Is(b.err, io.EOF) {
		b.err = nil
	}
}

func (r *blockReader) putAllBack() {
	for _, b := range slices.Backward(r.queue) {
		b.putBack()
	}
	r.queue, r.cutErr = nil, nil
}

func (r *blockReader) Close() error {
	r.closed.Store(true)
	r.workers.Wait()
	r.queue, r.cutErr = nil, io.ErrClosedPipe
	return nil
}
