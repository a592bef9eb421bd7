package code

import (
	"bytes"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

type kind int8

// The kinds of line. Each after isUnsure is one more piece of evidence for a listing.
const (
	isProse kind = iota
	isBlank
	isUnsure
	isCode
	isSurelyCode
)

type line struct {
	kind     kind
	indented bool
	capitals bool // it has no small letter
	text     []byte
}

func (l line) isMargin() bool { return l.kind == isUnsure && (l.indented || l.capitals) }

var space = ascii.SetOf(" \t\r\n")

// looksLikeProse passes most lines at a glance.
func looksLikeProse(text []byte) bool {
	if len(text) <= 24 || !isLetter(text[0]) {
		return false
	}
	plain := ascii.CountPlainWords(text)
	return plain >= 4 && 12*plain > len(text) && !ascii.HasEarly(text, ':') && seek.Byte(text, '=') < 0
}

// judge weighs a line's plain words against its fields that no sentence would hold.
func judge(text []byte) line {
	margin := space.Span(text)
	l := line{kind: isBlank, text: text, indented: margin > 1 || margin == 1 && text[0] == '\t'}
	text = space.TrimEnd(text[margin:])
	if len(text) == 0 {
		return l
	}
	c := countFields(text)
	l.capitals = c.small == 0
	// A listing's comments and messages are set in, or set off by a sign or a label.
	setOff := l.indented && c.signs > 0 || commentMarks[text[0]] || c.labelled
	switch words := c.small + c.capitals; {
	case len(text) > 3 && bytes.EqualFold(text[:4], []byte("rem ")): // a comment in a batch file
		l.kind = isCode
	case c.small >= 4 && 2*c.small > 3*c.signs && !setOff:
		l.kind = isProse
	case c.signs >= 6 && c.signs > 4*words:
		l.kind = isSurelyCode
	case c.signs >= 2 && 2*c.signs > 2*c.small+c.capitals || c.signs >= 2 && l.indented && c.signs >= c.small:
		l.kind = isCode
	case c.signs > 0 && text[len(text)-1] != ',' && (words == 0 && isLetter(text[0]) || words <= 3 && l.indented && classes[text[0]] == small):
		l.kind = isCode // a short statement, such as "end-if" or an indented "perform read-file"
	default:
		l.kind = isUnsure
	}
	return l
}

var commentMarks = ascii.SetOf("#%/")

// counts are of one line's fields.
type counts struct {
	small, capitals int  // words with a small letter, and without
	signs           int  // two for each technical field, and one for each that is half so
	labelled        bool // one of its first words ends in a colon, and more follows
}

func countFields(text []byte) (c counts) {
	inString := false
	for first := true; len(text) > 0; first = false {
		var holds class
		n := 0
		for ; n < len(text) && classes[text[n]] != 0; n++ {
			holds |= classes[text[n]]
		}
		field, gap := text[:n], space.Span(text[n:])
		if gap > 2 || gap > 0 && text[n] == '\t' { // columns
			c.signs++
		}
		text = text[n+gap:]
		c.labelled = c.labelled || field[n-1] == ':' && c.small < 3 && len(text) > 0
		weight := weigh(field, holds)
		switch {
		case inString, first && isBullet(field, holds) && len(text) > 0:
		case weight > 0:
			c.signs += weight
		case weight == 0 && holds&(small|foreign) != 0:
			c.small++
		case weight == 0:
			c.capitals++
		}
		if holds&quote != 0 && bytes.Count(field, []byte{'"'})%2 == 1 { // what a program prints is no sentence of the post
			inString = !inString && c.signs >= 2
		}
	}
	return c
}

// isBullet takes a mark or a number that starts an item of a list.
func isBullet(field []byte, holds class) bool {
	last := field[len(field)-1]
	return len(field) == 1 && holds&(operator|digit) == 0 || len(field) <= 4 && (last == '.' || last == ')') && holds&operator == 0
}
