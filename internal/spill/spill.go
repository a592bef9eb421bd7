// Package spill holds data in memory up to a limit, and the rest in a temporary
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
	pages    [][]byte // the start of the data
	file     *os.File // whole pages that follow
	filed    int64
	tail     []byte // the last page, not yet full
}

// New returns a buffer that keeps about limit bytes in memory.
func New(limit int64) *Buffer { return &Buffer{maxPages: int(limit / pageSize)} }

// Len returns the number of bytes written.
func (b *Buffer) Len() int64 { return int64(len(b.pages))*pageSize + b.filed + int64(len(b.tail)) }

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
	if len(b.pages) < b.maxPages {
		b.pages, b.tail = append(b.pages, b.tail), nil
		return nil
	}
	if b.file == nil {
		if b.file, err = createNameless(); err != nil {
			return err
		}
	}
	if _, err := b.file.Write(b.tail); err != nil {
		return err
	}
	b.filed, b.tail = b.filed+pageSize, b.tail[:0]
	return nil
}

// ReadAt implements [io.ReaderAt].
func (b *Buffer) ReadAt(data []byte, offset int64) (read int, err error) {
	inMemory := int64(len(b.pages)) * pageSize
	for read < len(data) && err == nil {
		var n int
		switch at := offset + int64(read); {
		case at < inMemory:
			n = copy(data[read:], b.pages[at/pageSize][at%pageSize:])
		case at < inMemory+b.filed:
			n, err = b.file.ReadAt(data[read:min(int64(len(data)), inMemory+b.filed-offset)], at-inMemory)
		case at < b.Len():
			n = copy(data[read:], b.tail[at-inMemory-b.filed:])
		default:
			err = io.EOF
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
