package unpack

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/mikelolasagasti/xz"
)

const xzMagic = "\xFD7zXZ\x00"

// An xzCutter wraps each block as a stream of its own, whose headers and check the
// decoder verifies. It finds a block's end from the sizes of its LZMA2 chunks,
// since the block's own header need not state it.
type xzCutter struct {
	in    *bufio.Reader
	index *xzIndex // of the blocks so far, or nil between streams
}

func newXz(in *bufio.Reader, budget Budget) (io.ReadCloser, error) {
	return &blockReader{cut: (&xzCutter{in: in}).cut, budget: budget}, nil
}

func (c *xzCutter) cut(limit int64) (*block, error) {
	headerSize, err := c.findBlock()
	if err != nil {
		return nil, err
	}
	stored := &xzBlock{xzCutter: c}
	stored.Write(c.index.header())
	header, err := stored.take(headerSize)
	if err != nil {
		return nil, err
	}
	window := xzWindow(header)
	b := &block{content: &xzDecoder{stored: stored}, overhead: window}
	for err == nil && !stored.whole && b.cost() <= limit {
		err = stored.takeChunk()
		b.size, b.overhead = stored.contentSize, window+stored.size
	}
	b.streamed = !stored.whole
	return b, err
}

// findBlock passes the ends and starts of streams, and returns the size of the next block's header.
func (c *xzCutter) findBlock() (int, error) {
	for {
		if c.index == nil {
			if err := c.startStream(); err != nil {
				return 0, err
			}
		}
		first, err := c.in.Peek(1)
		if err != nil {
			return 0, unexpected(err)
		} else if first[0] != 0 {
			return 4 * (int(first[0]) + 1), nil
		} else if err := c.expect(c.index.trailer()); err != nil {
			return 0, err
		}
		c.index = nil
	}
}

func (c *xzCutter) startStream() error {
	head, err := c.in.Peek(8)
	for ; bytes.HasPrefix(head, []byte{0, 0, 0, 0}); head, err = c.in.Peek(8) { // padding
		_, _ = c.in.Discard(4)
	}
	if len(head) == 0 {
		return err
	} else if err != nil {
		return unexpected(err)
	}
	c.index = &xzIndex{check: head[7] & 0x0F}
	return c.expect(c.index.header())
}

func (c *xzCutter) expect(want []byte) error {
	got := make([]byte, len(want))
	if _, err := io.ReadFull(c.in, got); err != nil {
		return unexpected(err)
	} else if !bytes.Equal(got, want) {
		return xz.ErrData
	}
	return nil
}

// xzWindow reads the dictionary's size from a block's last filter, which is always LZMA2.
func xzWindow(header []byte) int64 {
	at := bytes.LastIndex(header[:len(header)-5], []byte{0x21, 1})
	code := min(header[at+2], 40)
	return int64(2|code&1) << (code/2 + 11)
}

// An xzBlock reads as a stream of one block.
type xzBlock struct {
	*xzCutter
	bytes.Buffer
	size, contentSize int64
	whole             bool
}

func (b *xzBlock) Read(p []byte) (int, error) {
	if b.Len() == 0 && !b.whole {
		if err := b.takeChunk(); err != nil {
			return 0, err
		}
	}
	return b.Buffer.Read(p)
}

// take moves n bytes from the input to the buffer, and returns them.
func (b *xzBlock) take(n int) ([]byte, error) {
	b.Grow(n)
	taken := b.AvailableBuffer()[:n]
	_, err := io.ReadFull(b.in, taken)
	b.Write(taken)
	b.size += int64(n)
	return taken, unexpected(err)
}

func (b *xzBlock) takeChunk() error {
	head, err := b.in.Peek(5) // even the last chunk is followed by an index
	if err != nil {
		return unexpected(err)
	}
	control, contentSize := int(head[0]), int(binary.BigEndian.Uint16(head[1:]))+1
	size := 3 + contentSize // if it is not compressed
	switch {
	case control == 0:
		return b.takeEnd()
	case control >= 0x80:
		contentSize += control & 0x1F << 16
		size = 5 + int(binary.BigEndian.Uint16(head[3:])) + 1
		if control >= 0xC0 { // new properties
			size++
		}
	case control > 2:
		return xz.ErrData
	}
	b.contentSize += int64(contentSize)
	_, err = b.take(size)
	return err
}

// takeEnd takes the last chunk, the padding and the check.
func (b *xzBlock) takeEnd() error {
	size, own := b.size+1+b.index.checkSize(), xzIndex{check: b.index.check}
	_, err := b.take(int((size+3)&^3 - b.size))
	own.add(size, b.contentSize)
	b.index.add(size, b.contentSize)
	b.Write(own.trailer())
	b.whole = true
	return err
}

// xzDecoders keeps dictionaries, which may be far larger than the blocks.
var xzDecoders = sync.Pool{New: func() any { decoder, _ := xz.NewReader(nil, maxWindow); return decoder }}

// An xzDecoder borrows a decoder from its first read to its last.
type xzDecoder struct {
	stored  io.Reader
	decoder *xz.Reader
}

func (d *xzDecoder) Read(p []byte) (int, error) {
	if d.stored == nil {
		return 0, io.EOF
	} else if d.decoder == nil {
		d.decoder = xzDecoders.Get().(*xz.Reader)
		if err := d.decoder.Reset(d.stored); err != nil {
			return 0, err
		}
	}
	n, err := d.decoder.Read(p)
	if errors.Is(err, io.EOF) {
		xzDecoders.Put(d.decoder)
		*d = xzDecoder{}
	}
	return n, err
}
