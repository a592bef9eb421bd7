package code

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordburst/internal/ascii"
)

// A class is a set of the kinds of byte. White space has none.
type class uint8

const (
	small class = 1 << iota
	capital
	digit
	foreign  // outside ASCII
	operator // rare in sentences
	quote
	punctuation
)

var classes = func() (classes [256]class) {
	for b := range rune(256) {
		switch {
		case space[b]:
		case b >= utf8.RuneSelf:
			classes[b] = foreign
		case unicode.IsLower(b):
			classes[b] = small
		case unicode.IsUpper(b):
			classes[b] = capital
		case unicode.IsDigit(b):
			classes[b] = digit
		case strings.ContainsRune(`={}<>|\$^~+%#`, b):
			classes[b] = operator
		case b == '"':
			classes[b] = quote
		default:
			classes[b] = punctuation
		}
	}
	return classes
}()

func isLetter(b byte) bool { return classes[b]&(small|capital) != 0 }

var (
	inWord  = ascii.SetOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'")
	opening = ascii.SetOf("(\"'`[*_")
	closing = ascii.SetOf(".,;:!?)\"'`]*_-")
)

// neutral is the weight of a field that is no word and no evidence either, such as a link or a smiley.
const neutral = -1

// weigh returns 0 for a word as sentences have them, 2 for a technical field, and 1 for one that may be either.
func weigh(field []byte, holds class) int {
	switch {
	case holds == small, holds == capital, holds&foreign != 0 && holds&operator == 0:
		return 0
	case holds == small|capital:
		return weighHump(field)
	}
	core := closing.TrimEnd(field[opening.Span(field):])
	switch {
	case holds&(digit|operator) == 0 && len(core) > 0 && inWord.All(core) && !bytes.HasSuffix(field, []byte("()")):
		return weighHump(core)
	case bytes.IndexByte(field, '@') > 0 || bytes.Contains(field, []byte("://")) || bytes.HasPrefix(core, []byte("www.")):
		return neutral
	case holds&operator != 0 && (len(field) <= 3 || holds&(small|capital|digit) != 0):
		return 2
	case len(core) == 0 || holds&(small|capital|digit) == 0:
		return neutral
	case holds&(small|capital) == 0: // a figure
		return 1
	case holds&digit != 0 || bytes.HasSuffix(field, []byte("()")):
		return 2
	}
	return weighLetters(core, holds)
}

// weighLetters judges the letters and punctuation between a field's own brackets and stops.
func weighLetters(core []byte, holds class) (weight int) {
	for i, b := range core {
		switch {
		case b == '(' || b == '[' || b == '_' || b == '*' || b == '&' && len(core) > 4 || b == ':' || b == ';':
			return 2
		case b == '-' && holds&small == 0: // a name in COBOL
			return 2
		case b == '/' && (i == 0 || weight > 0):
			return 2
		case b == '/' || b == '-' && (i == 0 || core[i-1] != '-' && core[i+1] != '-') || b == ',':
			weight = 1
		case b == '.' && i > 1 && core[i-1] != '.' && core[i+1] != '.': // but not i.e. or an ellipsis
			return 2
		}
	}
	if holds&capital != 0 {
		return max(weight, weighHump(core))
	}
	return weight
}

// weighHump is 1 if a capital follows a small letter.
func weighHump(word []byte) int {
	for i := 1; i < len(word); i++ {
		if classes[word[i]] == capital && classes[word[i-1]] == small {
			return 1
		}
	}
	return 0
}
