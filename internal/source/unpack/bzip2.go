package unpack

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"math/bits"
	"slices"
)

// A stream is "BZh" and a level, then blocks, then an end. Each block and the end
// start, at any bit, with a mark and a checksum.
const (
	blockMark, endMark = 0x314159265359, 0x177245385090
	markBits, sumBits  = 48, 32

	// maxBzip2Block is above the 900,000 codes of 20 bits that a block may store.
	maxBzip2Block = 4 << 20
	// maxPadding bounds the zeros after a stream, which are held in memory.
	maxPadding = 64 << 20
)

// A bzip2Cutter wraps each block as a stream of its own. It guesses that a block ends at
// the next mark. If the block holds a mark's bits by chance, it fails and is put back.
type bzip2Cutter struct {
	in     io.Reader
	inErr  error
	data   bitString // read, and not yet cut
	place  bzip2Place
	unsure bool // a guess has failed here
}

type bzip2Place struct {
	bit   int    // in data
	level byte   // or 0 between streams
	sum   uint32 // of the stream's blocks so far
}

func newBzip2(in *bufio.Reader, budget Budget) (io.ReadCloser, error) {
	return &blockReader{cut: (&bzip2Cutter{in: in}).cut, budget: budget}, nil
}

// cut leaves the cutter where it was if it fails, since an earlier guess may be to blame.
func (c *bzip2Cutter) cut() (*block, error) {
	start, err := c.findBlock(c.place)
	if err != nil {
		return nil, err
	}
	end, err := c.findEnd(start)
	if err != nil {
		return nil, err
	}
	sum := c.data.number(start.bit+markBits, sumBits)
	stream := c.data.cut(start.bit, end).extend(end-start.bit, endMark, markBits).extend(end-start.bit+markBits, sum, sumBits)
	size := int64(start.level-'0') * 100_000
	b := &block{content: bzip2.NewReader(start.stream(stream)), size: size + size/8, overhead: 4 * size}
	if taken, before := c.data[:end/8], c.place; !c.unsure {
		b.putBack = func() { c.data, c.place, c.unsure = slices.Concat(taken, c.data), before, true }
	}
	c.data, c.unsure = c.data[end/8:], false
	c.place = bzip2Place{end % 8, start.level, bits.RotateLeft32(start.sum, 1) ^ uint32(sum)}
	return b, nil
}

// stream puts a header before blocks.
func (p bzip2Place) stream(blocks []byte) *bytes.Reader {
	return bytes.NewReader(append([]byte{'B', 'Z', 'h', p.level}, blocks...))
}

// findBlock passes the ends and starts of streams, and zeros between them.
func (c *bzip2Cutter) findBlock(p bzip2Place) (bzip2Place, error) {
	for {
		if p.level == 0 {
			for p.bit < 8*maxPadding && c.has(p.bit+8) && c.data[p.bit/8] == 0 {
				p.bit += 8
			}
			if !c.has(p.bit + 8) {
				return p, c.inErr
			} else if !c.has(p.bit + 32) {
				return p, unexpected(c.inErr)
			}
			header := c.data[p.bit/8:]
			if string(header[:3]) != "BZh" || header[3] < '1' || header[3] > '9' {
				return p, bzip2.StructuralError("bad header")
			}
			p.bit, p.level = p.bit+32, header[3]
		}
		switch {
		case !c.has(p.bit + markBits + sumBits):
			return p, unexpected(c.inErr)
		case c.data.number(p.bit, markBits) == blockMark:
			return p, nil
		case c.data.number(p.bit, markBits) != endMark:
			return p, errNoMark
		case c.data.number(p.bit+markBits, sumBits) != uint64(p.sum):
			return p, bzip2.StructuralError("file checksum mismatch")
		}
		p = bzip2Place{bit: (p.bit + markBits + sumBits + 7) &^ 7}
	}
}

var errNoMark = bzip2.StructuralError("a block's mark is missing")

// findEnd returns where the mark after a block is.
func (c *bzip2Cutter) findEnd(start bzip2Place) (end int, err error) {
	from, limit := start.bit+markBits+sumBits, start.bit+8*maxBzip2Block
	if c.unsure {
		// The decoder reads a whole block, and no byte more, before it yields the first.
		c.has(limit)
		stream := start.stream(c.data.cut(start.bit, 8*len(c.data)))
		if _, err := bzip2.NewReader(stream).Read(make([]byte, 1)); err != nil {
			return 0, c.blame(err)
		}
		from = start.bit + 8*(int(stream.Size())-stream.Len()-len("BZh9")) - 7
	}
	for ; from < limit; from = max(from, 8*len(c.data)-markBits+1) {
		if !c.has(from + markBits) {
			return 0, unexpected(c.inErr)
		}
		end = c.data.findMark(from)
		if end >= 0 {
			return end, nil
		}
	}
	return 0, errNoMark
}

// has reports whether the input reaches a bit, and reads that far.
func (c *bzip2Cutter) has(bit int) bool {
	for 8*len(c.data) < bit && c.inErr == nil {
		const step = 64 << 10
		c.data = slices.Grow(c.data, step)
		var n int
		n, c.inErr = c.in.Read(c.data[len(c.data):][:step])
		c.data = c.data[:len(c.data)+n]
	}
	return 8*len(c.data) >= bit
}

// blame prefers the input's own failure to the truncation that it looks like.
func (c *bzip2Cutter) blame(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) && c.inErr != nil {
		return unexpected(c.inErr)
	}
	return err
}
