package clean

import (
	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

// longestMarker bounds the lines that are searched for phrases.
const longestMarker = 200

const (
	lowers = "abcdefghijklmnopqrstuvwxyz"
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
)

var (
	space        = setOf(" \t\r\n")
	spaceOrQuote = setOf(" \t\r\n>")
	lower        = setOf(lowers)
	upper        = setOf(uppers)
	digit        = setOf(digits)
	letter       = setOf(lowers + uppers)
	alphanumeric = setOf(lowers + uppers + digits)
	decoration   = setOf("-_=*~[(<")
	ruleMark     = setOf("-_=*~.+#/\\ ")
	sentenceEnd  = setOf(".?!:")
)

type byteSet [256]bool

func setOf(members string) *byteSet {
	var set byteSet
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// span returns how many bytes at the start of text are in the set.
func (s *byteSet) span(text []byte) int {
	for i, b := range text {
		if !s[b] {
			return i
		}
	}
	return len(text)
}

func (s *byteSet) all(text []byte) bool { return s.span(text) == len(text) }

func hasPrefix(text []byte, s string) bool {
	return len(text) >= len(s) && (s == "" || text[0] == s[0]) && string(text[:len(s)]) == s
}

func hasSuffix(text []byte, s string) bool {
	return len(text) >= len(s) && text[len(text)-1] == s[len(s)-1] && string(text[len(text)-len(s):]) == s
}

func contains(text []byte, s string) bool { return seek.Index(text, s) >= 0 }
func hasSpace(text []byte) bool           { return seek.Byte(text, ' ') >= 0 }

// fold returns the start of text in ASCII lower case, valid until the next fold.
func (c *Cleaner) fold(text []byte) []byte {
	return ascii.AppendLower(c.folded[:0], text[:min(len(text), longestMarker)])
}

// title returns a line's folded text without the decoration around it.
func (c *Cleaner) title(l line) []byte { return c.fold(undecorated(l.text)) }

func undecorated(text []byte) []byte {
	text = text[ruleMark.span(text):]
	for len(text) > 0 && ruleMark[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	return text
}
