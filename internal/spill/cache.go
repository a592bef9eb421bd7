package spill

import (
	"errors"
	"io"
)

const (
	blockSize   = 16 << 10
	cacheBlocks = 1 << 10
)

// A cache spares a system call for each of many small reads that lie near each other.
type cache struct {
	*Buffer
	holds  [cacheBlocks]int64 // 1 + the number of the block in each place
	blocks [cacheBlocks][blockSize]byte
}

// Reader returns a reader for one goroutine, to be used once writing has ended.
func (b *Buffer) Reader() io.ReaderAt {
	if b.file == nil {
		return b
	}
	return &cache{Buffer: b}
}

func (c *cache) ReadAt(data []byte, offset int64) (read int, err error) {
	if len(data) >= blockSize || offset+int64(len(data)) > c.Len() {
		return c.Buffer.ReadAt(data, offset)
	}
	for read < len(data) {
		at := offset + int64(read)
		block, place := at/blockSize, at/blockSize%cacheBlocks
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
