package ascii

import "encoding/binary"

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

func countFlags(flags uint64) int { return int(flags >> 7 * eachByte >> 56) }

func countPlain(text []byte, lo, hi byte) (n int) {
	for i := 0; i < len(text); i += 8 {
		n += countFlags(between(eight(text, i), lo, hi))
	}
	return n
}

func countWordsPlain(text []byte) (n int) {
	for i, before := 0, uint64(0); i < len(text); i += 8 {
		filled := ^between(eight(text, i), 0, ' ') & highBits
		n += countFlags(filled &^ (filled<<8 | before>>56))
		before = filled
	}
	return n
}

func countPlainWordsPlain(text []byte) (n int) {
	for i, before := 0, uint64(0); i < len(text); i += 8 {
		w := eight(text, i)
		spaces := between(w, ' ', ' ')
		n += countFlags(between(w, 'a', 'z') & (spaces<<8 | before>>56))
		before = spaces
	}
	return n
}

func lowerPlain(dst, text []byte) {
	for i := 0; i < len(text); i += 8 {
		w := eight(text, i)
		binary.LittleEndian.PutUint64(dst[i:], w|between(w, 'A', 'Z')>>2)
	}
}
