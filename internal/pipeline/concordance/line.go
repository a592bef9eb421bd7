package concordance

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// reach is the most characters that a line has on each side of its use.
const reach = 60

// LineOf returns the span of a use with its surroundings, up to the ends of its line of text.
// They stop at any control code and any damaged byte, so they are safe to print as they are.
func LineOf(text []byte, use Span) Span {
	left, cutShort := extent(text[:use.From], func(rest []byte, n int) (rune, int) { return utf8.DecodeLastRune(rest[:len(rest)-n]) })
	before := text[use.From-left : use.From]
	if cutShort {
		before = before[bytes.IndexByte(before, ' ')+1:]
	}
	right, cutShort := extent(text[use.To:], func(rest []byte, n int) (rune, int) { return utf8.DecodeRune(rest[n:]) })
	after := text[use.To:][:right]
	if space := bytes.LastIndexByte(after, ' '); cutShort && space >= 0 {
		after = after[:space]
	}
	return Span{use.From - len(bytes.TrimLeft(before, " \t")), use.To + len(bytes.TrimRight(after, " \t"))}
}

// Split returns a use and the two sides of its line.
func Split(text []byte, use Span) (left, word, right string) {
	line := LineOf(text, use)
	return string(text[line.From:use.From]), string(text[use.From:use.To]), string(text[use.To:line.To])
}

// extent counts the bytes of the printable characters that next gives.
func extent(text []byte, next func(text []byte, n int) (rune, int)) (n int, cutShort bool) {
	for range reach {
		r, size := next(text, n)
		if r == utf8.RuneError || r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return n, false
		}
		n += size
	}
	return n, true
}

// Stored returns where a use of a post's text lies in the record that stores it, at or after from. It
// goes by the widest surroundings that the record holds as they are, since it may escape or encode some.
func Stored(record, text []byte, use Span, from int) (offset int, found bool) {
	const least = 6 // fewer bytes would too often be found elsewhere, as in the subject
	line := LineOf(text, use)
	near := Span{max(0, use.From-least), min(len(text), use.To+least)}
	wide := Span{max(0, line.From-least), min(len(text), line.To+least)}
	for _, anchor := range []Span{wide, line, near, {use.From, near.To}, {near.From, use.To}} {
		if anchor != wide && anchor != line && anchor.To-anchor.From < use.To-use.From+least {
			continue
		}
		start := max(0, from-(use.From-anchor.From))
		if i := bytes.Index(record[start:], text[anchor.From:anchor.To]); i >= 0 {
			return start + i + use.From - anchor.From, true
		}
	}
	return 0, false
}
