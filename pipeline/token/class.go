package token

import (
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

// A class is what the rules see in a character. Classes combine as a set.
type class uint16

const (
	separator class = 1 << iota
	letter
	han
	mark
	digit
	apostrophe
	hyphen
	star
	symbol
	undecoded
)

const removed = -1

// readAs folds typographic variants, and removes characters that do not show.
func readAs(r rune) rune {
	switch {
	case r == '\u00AD', r == '\u200C', r == '\u200D', r == '\uFEFF', '\uFE00' <= r && r <= '\uFE0F':
		return removed
	case r == '\u2019', r == '\u02BC':
		return '\''
	case r == '\u2010', r == '\u2011':
		return '-'
	}
	return r
}

func classOf(r rune) class {
	switch r {
	case '\'':
		return apostrophe
	case '-':
		return hyphen
	case '*':
		return star
	case '#', '@', '%', '&':
		return symbol
	case utf8.RuneError:
		return undecoded
	}
	switch {
	case isJoiner(r): // any that does not join has become a space
		return letter
	case unicode.IsLetter(r):
		if unicode.Is(unicode.Han, r) {
			return han
		}
		return letter
	case unicode.IsMark(r):
		return mark
	case unicode.IsNumber(r):
		return digit
	}
	return separator
}

// byteClasses holds the classes of ASCII, and none for other bytes.
var byteClasses = func() (classes [256]class) {
	for r := range rune(utf8.RuneSelf) {
		classes[r] = classOf(r)
	}
	return classes
}()

func firstClass(text []byte) (c class, size int) {
	if c := byteClasses[text[0]]; c != 0 {
		return c, 1
	}
	r, size := utf8.DecodeRune(text)
	if r >= rune(len(knownClasses)) {
		return classOf(r), size
	}
	c = class(knownClasses[r].Load())
	if c == 0 {
		c = classOf(r)
		knownClasses[r].Store(uint32(c))
	}
	return c, size
}

// knownClasses spares most characters a search of Unicode's tables.
var knownClasses [1 << 16]atomic.Uint32

func isASCII(text []byte) bool {
	var bits byte
	for _, b := range text {
		bits |= b
	}
	return bits < utf8.RuneSelf
}

// endsRun reports whether a run always ends with r, whatever follows.
func (r Rules) endsRun(c rune) bool {
	if r.Whitespace {
		return unicode.IsSpace(c)
	}
	c = readAs(c)
	return c != removed && classOf(c)&(separator|han) != 0
}
