// Package ascii answers questions about short texts many bytes at a time.
// Parsing and cleaning mail ask them of nearly every line.
package ascii

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"wordburst/internal/seek"
)

// Count returns the number of bytes from lo to hi, which are ASCII and not NUL.
func Count(text []byte, lo, hi byte) int { return count(text, lo, hi) }

// CountDigits returns the number of decimal digits.
func CountDigits(text []byte) int { return count(text, '0', '9') }

// IsGraphic reports whether text is all visible ASCII.
func IsGraphic(text []byte) bool { return count(text, '!', '~') == len(text) }

// CountWords returns the number of stretches between spaces and control characters.
func CountWords(text []byte) int { return countWords(text) }

// CountPlainWords returns the number of lower-case letters that follow a space.
func CountPlainWords(text []byte) int { return countPlainWords(text) }

// Slack is the spare capacity with which [AppendLower] does not allocate.
const Slack = 128

// AppendLower appends text with A to Z in lower case.
func AppendLower(dst, text []byte) []byte {
	dst = slices.Grow(dst, len(text)+Slack)
	lower(dst[len(dst):cap(dst)], text)
	return dst[:len(dst)+len(text)]
}

// ValidUTF8 is [utf8.Valid], faster for text that is ASCII.
func ValidUTF8(text []byte) bool { return isKnownASCII(text) || utf8.Valid(text) }

// HasEarly reports whether b is among the first 24 bytes of text.
func HasEarly(text []byte, b byte) bool {
	if len(text) < 24 {
		return seek.Byte(text, b) >= 0
	}
	flags := func(eight []byte) uint64 { return seek.InEight(binary.LittleEndian.Uint64(eight), b) }
	return flags(text[:8])|flags(text[8:16])|flags(text[16:24]) != 0
}
