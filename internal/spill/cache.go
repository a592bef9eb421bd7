package spill

import (
	"errors"
	"io"
	"math/bits"
)

const blockSize = 16 << 10

// A cache spares a system call for each of many small reads that lie near each other.
type cache struct {
	*Buffer
	holds  []int64 // 1 + the number of the block in each place
	blocks [][blockSize]byte
}

// Reader returns a reader for one goroutine, of what has been written by now. It takes up to limit bytes of memory.
func (b *Buffer) Reader(limit int64) io.ReaderAt {
	if b.file == nil {
		return b
	}
	blocks := 1 << (bits.Len64(uint64(min(max(limit/blockSize, 1), 1024))) - 1)
	return &cache{b, make([]int64, blocks), make([][blockSize]byte, blocks)}
}

func (c *cache) ReadAt(data []byte, offset int64) (read int, err error) {
	if len(data) >= blockSize || offset+int64(len(data)) > c.Len() {
		return c.Buffer.ReadAt(data, offset)
	}
	for read < len(data) {
		at := offset + int64(read)
		block, place := at/blockSize, at/blockSize&int64(len(c.blocks)-1)
		if c.holds[place] != block+1 {
			if _, err := c.Buffer.ReadAt(c.blocks[place][:], block*blockSize); err != nil && !errors.Is(err, io.EOF) {
				return read, err
			}
			c.holds[place] = block + 1
		}
		read += copy(data[read:], c.blocks[place][at%blockSize:])
	}
	return read, nil
}
