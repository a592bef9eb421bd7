package clean

import (
	"encoding/binary"
	"math/bits"
)

// These helpers test eight bytes at a time. A set of flags has the high bit of
// each byte that passed.

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// eight returns the bytes of text from i, the first lowest, and zeros past its end.
func eight(text []byte, i int) (w uint64) {
	if left := len(text) - i; left >= 8 {
		return binary.LittleEndian.Uint64(text[i:])
	} else if len(text) >= 8 {
		return binary.LittleEndian.Uint64(text[len(text)-8:]) >> (64 - 8*left)
	}
	for j, b := range text[i:] {
		w |= uint64(b) << (8 * j)
	}
	return w
}

// between flags the bytes from lo to hi, which are ASCII.
func between(w uint64, lo, hi byte) uint64 {
	low := w &^ highBits
	return (low + uint64(0x80-lo)*eachByte) &^ (low + uint64(0x7F-hi)*eachByte) &^ w & highBits
}

func countFlags(flags uint64) int { return int(flags >> 7 * eachByte >> 56) }

func countDigits(text []byte) (n int) {
	for i := 0; i < len(text); i += 8 {
		n += countFlags(between(eight(text, i), '0', '9'))
	}
	return n
}

func countWords(text []byte) (n int) {
	for i, before := 0, uint64(0); i < len(text); i += 8 {
		filled := ^between(eight(text, i), 0, ' ') & highBits
		n += countFlags(filled &^ (filled<<8 | before>>56))
		before = filled
	}
	return n
}

// countPlainWords counts the uncapitalised words after the first.
func countPlainWords(text []byte) (n int) {
	for i, before := 0, uint64(0); i < len(text); i += 8 {
		w := eight(text, i)
		spaces := between(w, ' ', ' ')
		n += countFlags(between(w, 'a', 'z') & (spaces<<8 | before>>56))
		before = spaces
	}
	return n
}

// fold returns the start of text in ASCII lower case, valid until the next fold.
func (c *Cleaner) fold(text []byte) []byte {
	text = text[:min(len(text), longestMarker)]
	for i := 0; i < len(text); i += 8 {
		w := eight(text, i)
		binary.LittleEndian.PutUint64(c.folded[i:], w|between(w, 'A', 'Z')>>2)
	}
	return c.folded[:len(text)]
}

// lastLineStart returns the place after the last line feed of text, or 0.
func lastLineStart(text []byte) int {
	for end := len(text); end > 0; end -= 8 {
		start := max(0, end-8)
		if flags := between(eight(text[:end], start), '\n', '\n'); flags != 0 {
			return start + bits.Len64(flags)/8
		}
	}
	return 0
}
