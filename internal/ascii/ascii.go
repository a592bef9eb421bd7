// Package ascii answers questions about short texts eight bytes at a time.
// Parsing and cleaning mail ask them of nearly every line.
package ascii

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A set of flags has the high bit of each byte that passed a test.
const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// eight returns the bytes of text from i, the first lowest, and zeros past its end.
func eight(text []byte, i int) (w uint64) {
	if len(text)-i >= 8 {
		return binary.LittleEndian.Uint64(text[i:])
	} else if len(text) >= 8 {
		return binary.LittleEndian.Uint64(text[len(text)-8:]) >> (8 * -uint(len(text)-i) % 64)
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

func count(flags uint64) int { return int(flags >> 7 * eachByte >> 56) }

// Count returns the number of bytes from lo to hi, which are ASCII and not NUL.
func Count(text []byte, lo, hi byte) (n int) {
	for i := 0; i < len(text); i += 8 {
		n += count(between(eight(text, i), lo, hi))
	}
	return n
}

// CountDigits returns the number of decimal digits.
func CountDigits(text []byte) int { return Count(text, '0', '9') }

// IsGraphic reports whether text is all visible ASCII.
func IsGraphic(text []byte) bool { return Count(text, '!', '~') == len(text) }

// CountWords returns the number of stretches between spaces and control characters.
func CountWords(text []byte) (n int) {
	for i, before := 0, uint64(0); i < len(text); i += 8 {
		filled := ^between(eight(text, i), 0, ' ') & highBits
		n += count(filled &^ (filled<<8 | before>>56))
		before = filled
	}
	return n
}

// CountPlainWords returns the number of lower-case letters that follow a space.
func CountPlainWords(text []byte) (n int) {
	for i, before := 0, uint64(0); i < len(text); i += 8 {
		w := eight(text, i)
		spaces := between(w, ' ', ' ')
		n += count(between(w, 'a', 'z') & (spaces<<8 | before>>56))
		before = spaces
	}
	return n
}

// AppendLower appends text with A to Z in lower case.
func AppendLower(dst, text []byte) []byte {
	dst = slices.Grow(dst, len(text)+8)
	out := dst[len(dst):cap(dst)]
	for i := 0; i < len(text); i += 8 {
		w := eight(text, i)
		binary.LittleEndian.PutUint64(out[i:], w|between(w, 'A', 'Z')>>2)
	}
	return dst[:len(dst)+len(text)]
}

// LastLineStart returns the place after the last line feed of text, or 0.
func LastLineStart(text []byte) int {
	for end := len(text); end > 0; end -= 8 {
		start := max(0, end-8)
		if flags := between(eight(text[:end], start), '\n', '\n'); flags != 0 {
			return start + bits.Len64(flags)/8
		}
	}
	return 0
}
