package clean

import (
	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

// longestMarker is how many bytes of a line are searched for phrases.
const longestMarker = 200

const (
	lowers = "abcdefghijklmnopqrstuvwxyz"
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
)

var (
	space        = ascii.SetOf(" \t\r\n")
	spaceOrQuote = ascii.SetOf(" \t\r\n>")
	lower        = ascii.SetOf(lowers)
	upper        = ascii.SetOf(uppers)
	digit        = ascii.SetOf(digits)
	letter       = ascii.SetOf(lowers + uppers)
	alphanumeric = ascii.SetOf(lowers + uppers + digits)
	decoration   = ascii.SetOf("-_=*~[(<")
	ruleMark     = ascii.SetOf("-_=*~.+#/\\ ")
	sentenceEnd  = ascii.SetOf(".?!:")
)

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

func undecorated(text []byte) []byte { return ruleMark.Trim(text) }
