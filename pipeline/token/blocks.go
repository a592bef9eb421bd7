package token

import (
	"encoding/binary"
	"slices"

	"wordburst/internal/spill"
)

// A block is the ends of its words, then their text.
type block []byte

const blockWords = 64

func (b block) end(i int) int { return int(binary.LittleEndian.Uint16(b[2*i:])) }

func (b block) word(i int) []byte { return b[b.end(i):b.end(i+1):b.end(i+1)] }

func emptyBlock(storage block) block {
	const header = 2 * (1 + blockWords)
	return append(binary.LittleEndian.AppendUint16(storage[:0], header), make([]byte, header-2)...)
}

type numberedBlock struct {
	number int
	block
}

// blocks is a list of words in a temporary file.
type blocks struct {
	file   *spill.Buffer
	ends   []int64       // of each full block in the file
	open   block         // the one being filled
	latest numberedBlock // of the full ones, the last that was read
	err    error
}

// add takes the word that comes after n others.
func (b *blocks) add(n int, word []byte) {
	b.open = append(b.open, word...)
	binary.LittleEndian.PutUint16(b.open[2*(1+n%blockWords):], uint16(len(b.open)))
	if n%blockWords == blockWords-1 {
		_, b.err = b.file.Write(b.open)
		b.ends, b.open = append(b.ends, b.file.Len()), emptyBlock(b.open)
	}
}

// read returns a block that is valid until the next call. After a failure its words are empty.
func (b *blocks) read(number int) block {
	if number == len(b.ends) {
		return b.open
	} else if b.latest.block != nil && b.latest.number == number {
		return b.latest.block
	}
	var start int64
	if number > 0 {
		start = b.ends[number-1]
	}
	size := int(b.ends[number] - start)
	b.latest = numberedBlock{number, slices.Grow(b.latest.block[:0], size)[:size]}
	if b.err == nil {
		_, b.err = b.file.ReadAt(b.latest.block, start)
	}
	if b.err != nil {
		clear(b.latest.block)
	}
	return b.latest.block
}
