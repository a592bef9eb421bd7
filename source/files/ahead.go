package files

import (
	"context"
	"io"
	"runtime"
	"sync"
)

const (
	aheadBlock  = 128 << 10
	aheadBlocks = 64 // for each file
)

// maxAhead is how many files are decompressed at a time.
var maxAhead = min(runtime.GOMAXPROCS(0), 8)

var spareBlocks = sync.Pool{New: func() any { return new([aheadBlock]byte) }}

// An ahead decompresses the start of a file before its turn comes, so that an
// archive of many compressed files uses many cores.
type ahead struct {
	cursor *cursor
	opened chan error
	filled chan []byte
	err    error // why filled was closed
	stop   func()

	block, rest []byte
}

// lookAhead starts on the next files, as far as they are compressed.
func (r *Reader) lookAhead(ctx context.Context) {
	for n := len(r.ahead); n < min(len(r.queue), maxAhead) && r.queue[n].compressed && len(r.queue) > 1; n++ {
		a := &ahead{opened: make(chan error, 1), filled: make(chan []byte, aheadBlocks)}
		ctx, cancel := context.WithCancel(ctx)
		var group sync.WaitGroup
		file := r.queue[n]
		group.Go(func() { a.run(ctx, r, file) })
		a.stop = func() { cancel(); group.Wait() }
		r.ahead = append(r.ahead, a)
	}
}

func (a *ahead) run(ctx context.Context, r *Reader, f *File) {
	defer close(a.filled)
	a.cursor, a.err = r.open(ctx, f)
	if a.err != nil {
		a.opened <- a.err
		return
	}
	defer a.cursor.close()
	decoded := a.cursor.decoded
	a.cursor = &cursor{file: a.cursor.file, decoded: a, cutter: a.cursor.cutter, offset: a.cursor.offset, close: func() { a.stop() }}
	a.opened <- nil
	for a.err == nil {
		block := spareBlocks.Get().(*[aheadBlock]byte)
		var n int
		n, a.err = readFull(decoded, block[:])
		select {
		case a.filled <- block[:n]:
		case <-ctx.Done():
			a.err = ctx.Err()
		}
	}
}

func (a *ahead) Read(p []byte) (int, error) {
	if len(a.rest) == 0 {
		if a.block != nil {
			spareBlocks.Put((*[aheadBlock]byte)(a.block[:aheadBlock]))
		}
		a.block = <-a.filled
		if a.block == nil {
			return 0, a.err
		}
		a.rest = a.block
	}
	n := copy(p, a.rest)
	a.rest = a.rest[n:]
	return n, nil
}

// readFull is [io.ReadFull], but keeps the end of the data apart from a truncation.
func readFull(r io.Reader, p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = r.Read(p[n:])
		n += more
	}
	return n, err
}
