package unpack

import (
	"encoding/binary"
	"math/bits"
)

// A bitString is read from the highest bit of each byte.
type bitString []byte

// number returns the n bits from a place, for n up to 56. Those past the end are 0.
func (s bitString) number(at, n int) uint64 {
	var word [8]byte
	copy(word[:], s[at/8:])
	return binary.BigEndian.Uint64(word[:]) << (at % 8) >> (64 - n)
}

// cut returns a copy of some bits, moved to the start of a byte and padded with zeros.
func (s bitString) cut(from, to int) bitString {
	part := make(bitString, 0, (to-from)/8+32)
	for at := from; at < to; at += 56 {
		n := min(56, to-at)
		part = binary.BigEndian.AppendUint64(part, s.number(at, n)<<(64-n))[:len(part)+(n+7)/8]
	}
	return part
}

// extend appends a number of n bits to a string of the given length in bits.
func (s bitString) extend(length int, number uint64, n int) bitString {
	word := s.number(length&^7, 8)<<56 | number<<(64-n-length%8)
	return binary.BigEndian.AppendUint64(s[:length/8], word)[:(length+n+7)/8]
}

// markShifts has, for the byte after that in which a bzip2 mark starts, a bit for each place where it could.
var markShifts = func() (shifts [256]uint8) {
	for shift := range 8 {
		for _, mark := range []uint64{blockMark, endMark} {
			shifts[byte(mark>>(markBits-16+shift))] |= 1 << shift
		}
	}
	return shifts
}()

// findMark returns the place of the first whole bzip2 mark from a place on, or -1.
func (s bitString) findMark(from int) int {
	for i := from/8 + 1; i < len(s); i++ {
		for shifts := markShifts[s[i]]; shifts != 0; shifts &= shifts - 1 {
			at := 8*(i-1) + bits.TrailingZeros8(shifts)
			if mark := s.number(at, markBits); (mark == blockMark || mark == endMark) && at >= from && at+markBits <= 8*len(s) {
				return at
			}
		}
	}
	return -1
}
