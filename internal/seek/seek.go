// Package seek finds a short string at the speed of memory. [bytes.Index] slows
// to a byte at a time once the string's first byte turns out to be common.
package seek

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// Index is [bytes.Index] for a string that is not empty.
func Index(data []byte, s string) int {
	for from := 0; ; from++ {
		skip := candidate(data[from:], s)
		if skip < 0 || from+skip+len(s) > len(data) {
			return -1
		}
		from += skip
		if string(data[from:from+len(s)]) == s {
			return from
		}
	}
}

// candidatePlain returns the first place where s may start, or -1.
func candidatePlain(data []byte, s string) int { return bytes.IndexByte(data, s[0]) }

// InEight sets the high bit of the lowest byte of w that is b, and is zero if
// none is. The bytes above that one may be flagged in error.
func InEight(w uint64, b byte) uint64 {
	const eachByte = 0x0101010101010101
	w ^= uint64(b) * eachByte
	return (w - eachByte) &^ w & (0x80 * eachByte)
}

func lastBytePlain(data []byte, b byte) int {
	for ; len(data) >= 8; data = data[:len(data)-8] {
		if flags := InEight(binary.BigEndian.Uint64(data[len(data)-8:]), b); flags != 0 {
			return len(data) - 1 - bits.TrailingZeros64(flags)/8
		}
	}
	return bytes.LastIndexByte(data, b)
}
