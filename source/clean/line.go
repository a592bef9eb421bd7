package clean

import (
	"bytes"

	"wordburst/internal/ascii"
)

// A line is a place in the body. Past the end of the body, lines are blank.
type line struct {
	text        []byte // without margin and trailing space
	start, next int    // offsets of this line and of the one after it
	indent      int    // bytes of margin
}

func (l line) blank() bool { return len(l.text) == 0 }
func (l line) width() int  { return l.indent + len(l.text) }
func (l line) last() byte  { return l.text[len(l.text)-1] }

func (c *Cleaner) lineAt(start int) line { return c.lineBetween(start, c.nextLine(start)) }

func (c *Cleaner) nextLine(start int) int {
	if end := bytes.IndexByte(c.body[start:], '\n'); end >= 0 {
		return start + end + 1
	}
	return len(c.body)
}

func (c *Cleaner) lineBetween(start, next int) line {
	text := c.body[start:next]
	for len(text) > 0 && space[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	indent := c.margin.span(text)
	return line{text[indent:], start, next, indent}
}

func (c *Cleaner) below(l line) line { return c.lineAt(l.next) }

// filledBelow returns the next line that has text, or a blank one at the end.
func (c *Cleaner) filledBelow(l line) line {
	for l = c.below(l); l.blank() && l.next < len(c.body); {
		l = c.below(l)
	}
	return l
}

// above returns the line before l, or a blank one if that is already settled.
func (c *Cleaner) above(l line) line {
	if l.start <= c.settled {
		return line{start: l.start, next: l.start}
	}
	return c.lineBetween(c.settled+ascii.LastLineStart(c.body[c.settled:l.start-1]), l.start)
}

// filledAbove returns the last unsettled line before l that has text, or a blank one.
func (c *Cleaner) filledAbove(l line) line {
	for l = c.above(l); l.blank() && l.start > c.settled; {
		l = c.above(l)
	}
	return l
}

// lastOfRun returns the last of the lines that follow l without a break and
// all fit, or l if there are none.
func (c *Cleaner) lastOfRun(l line, fits func(line) bool) line {
	for next := c.below(l); !next.blank() && fits(next); next = c.below(l) {
		l = next
	}
	return l
}

// through returns the end of the first line after l that starts with prefix,
// or the end of the body.
func (c *Cleaner) through(l line, prefix string) int {
	for l = c.below(l); l.next < len(c.body) && !hasPrefix(l.text, prefix); {
		l = c.below(l)
	}
	return l.next
}
