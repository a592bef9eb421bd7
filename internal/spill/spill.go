// Package spill holds data in memory up to a limit, and past it in a temporary
// file that cannot outlive the process.
package spill

import (
	"fmt"
	"io"
	"os"

	"wordburst/internal/hugepage"
)

const pageSize = 4 << 20

// A Buffer is appended to by one goroutine, then read by any number.
type Buffer struct {
	maxPages int
	pages    [][]byte // the full pages, until there are too many
	file     *os.File // then all of them, so that their memory serves the rest of a large run
	full     int64
	tail     []byte // the last page
}

// New returns a buffer that keeps about limit bytes in memory.
func New(limit int64) *Buffer { return &Buffer{maxPages: int(limit / pageSize)} }

// Len returns the number of bytes written.
func (b *Buffer) Len() int64 { return b.full + int64(len(b.tail)) }

func (b *Buffer) Write(data []byte) (written int, err error) {
	for written < len(data) {
		if b.tail == nil {
			b.tail = hugepage.Make[byte](pageSize)[:0]
		}
		n := min(len(data)-written, pageSize-len(b.tail))
		b.tail = append(b.tail, data[written:written+n]...)
		if written += n; len(b.tail) == pageSize {
			if err := b.retireTail(); err != nil {
				return written, fmt.Errorf("cannot write temporary data: %w; free some space, or set TMPDIR to a folder with more", err)
			}
		}
	}
	return written, nil
}

func (b *Buffer) retireTail() (err error) {
	b.pages, b.full = append(b.pages, b.tail), b.full+pageSize
	if b.file == nil && len(b.pages) <= b.maxPages {
		b.tail = nil
		return nil
	} else if b.file == nil {
		b.file, err = createNameless()
	}
	for i := 0; i < len(b.pages) && err == nil; i++ {
		_, err = b.file.Write(b.pages[i])
	}
	b.pages, b.tail = nil, b.tail[:0]
	return err
}

// ReadAt implements [io.ReaderAt].
func (b *Buffer) ReadAt(data []byte, offset int64) (read int, err error) {
	for read < len(data) && err == nil {
		var n int
		switch at := offset + int64(read); {
		case at >= b.Len():
			err = io.EOF
		case at >= b.full:
			n = copy(data[read:], b.tail[at-b.full:])
		case b.file != nil:
			n, err = b.file.ReadAt(data[read:min(int64(len(data)), b.full-offset)], at)
		default:
			n = copy(data[read:], b.pages[at/pageSize][at%pageSize:])
		}
		read += n
	}
	return read, err
}

// Close releases the file, if there is one.
func (b *Buffer) Close() error {
	if b.file == nil {
		return nil
	}
	return b.file.Close()
}
