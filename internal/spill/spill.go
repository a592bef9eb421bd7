// Package spill holds data in memory up to a limit, and past it in temporary files that cannot
// outlive the process: bytes in a [Buffer], records in a [Log] or [Sorter], and numbers in an [Array] or [Buckets].
package spill

import (
	"errors"
	"io"
	"os"
	"sync/atomic"

	"wordburst/internal/hugepage"
)

const pageSize = 4 << 20

// A Buffer is appended to by one goroutine, then read by any number.
type Buffer struct {
	room  *atomic.Int64 // the memory left
	pages [][]byte      // the full pages, until there are too many
	file  *file         // then all of them, so that their memory serves the rest of a large run
	full  int64
	tail  []byte // the last page
}

// New returns a buffer that keeps about limit bytes in memory.
func New(limit int64) *Buffer {
	b := &Buffer{room: new(atomic.Int64)}
	b.room.Store(limit)
	return b
}

// Copy returns a buffer of all that r holds, which takes its memory from room and
// is only to be read. It is to be closed even after an error.
func Copy(r io.Reader, room *atomic.Int64) (b *Buffer, err error) {
	var next <-chan []byte
	for b = (&Buffer{room: room}); err == nil; {
		if b.tail == nil && len(b.pages) > 0 {
			if next != nil {
				b.tail = <-next
			}
			next = preparePage()
		}
		var n int
		n, err = r.Read(b.free())
		if failure := b.advance(n); failure != nil {
			return b, failure
		}
	}
	if !errors.Is(err, io.EOF) {
		return b, err
	}
	err = b.makeRoom()
	b.tail = append([]byte(nil), b.tail...) // many small copies must not hold a page each
	return b, err
}

// preparePage has another core take the faults of a new page, while this one decompresses.
func preparePage() <-chan []byte {
	prepared := make(chan []byte, 1)
	go func() {
		page := hugepage.Make[byte](pageSize)
		for i := 0; i < pageSize; i += os.Getpagesize() {
			page[i] = 1
		}
		prepared <- page[:0]
	}()
	return prepared
}

// Len returns the number of bytes written.
func (b *Buffer) Len() int64 { return b.full + int64(len(b.tail)) }

// InMemory returns how many of them are in memory, leaving out the last page of those in a file.
func (b *Buffer) InMemory() int64 {
	if b.file != nil {
		return 0
	}
	return b.Len()
}

// Spill makes the buffer give up its memory, as soon as its last page is full.
func (b *Buffer) Spill() { b.room.Store(0) }

func (b *Buffer) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		n := copy(b.free(), data[written:])
		written, err = written+n, b.advance(n)
	}
	return written, err
}

// free returns the unused part of the last page.
func (b *Buffer) free() []byte {
	if b.tail == nil {
		b.tail = hugepage.Make[byte](pageSize)[:0]
	}
	return b.tail[len(b.tail):pageSize]
}

// advance takes n bytes of the free part into use.
func (b *Buffer) advance(n int) error {
	b.tail = b.tail[:len(b.tail)+n]
	if len(b.tail) < pageSize {
		return nil
	}
	err := b.makeRoom()
	if len(b.tail) > 0 {
		b.pages, b.full, b.tail = append(b.pages, b.tail), b.full+pageSize, nil
	}
	return err
}

// makeRoom reserves the memory of the last page or, failing that, moves all pages to the file.
func (b *Buffer) makeRoom() (err error) {
	if b.file == nil {
		if b.room.Add(-int64(len(b.tail))) >= 0 {
			return nil
		}
		b.room.Add(b.Len())
		b.file, err = createFile()
	}
	for _, page := range append(b.pages, b.tail) {
		if err == nil {
			err = b.file.writeAt(page, b.file.size)
		}
	}
	b.pages, b.full, b.tail = nil, b.Len(), b.tail[:0]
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
			n = int(min(int64(len(data)), b.full-offset)) - read
			err = b.file.readAt(data[read:][:n], at)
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
