package clean

import "wordburst/internal/seek"

// A line is a place in the body. Past the end of the body, lines are blank.
// It is four words long, the most that the compiler keeps in registers.
type line struct {
	text     []byte // without margin and trailing space
	from, to int32
}

func blankAt(offset int) line { return line{nil, int32(offset), int32(offset)} }

func (l line) start() int  { return int(l.from) }
func (l line) next() int   { return int(l.to) } // the start of the line after it
func (l line) blank() bool { return len(l.text) == 0 }
func (l line) last() byte  { return l.text[len(l.text)-1] }

// indent returns the bytes of margin before the text of a line that is not blank.
func (c *Cleaner) indent(l line) int { return cap(c.body) - cap(l.text) - l.start() }
func (c *Cleaner) width(l line) int  { return c.indent(l) + len(l.text) }

func (c *Cleaner) lineAt(start int) line { return c.lineBetween(start, c.nextLine(start)) }

func (c *Cleaner) nextLine(start int) int {
	if end := seek.Byte(c.body[start:], '\n'); end >= 0 {
		return start + end + 1
	}
	return len(c.body)
}

func (c *Cleaner) lineBetween(start, next int) line {
	text := space.TrimEnd(c.body[start:next])
	return line{text[c.margin.Span(text):], int32(start), int32(next)}
}

func (c *Cleaner) below(l line) line { return c.lineAt(l.next()) }

// filledBelow returns the next line that has text, or a blank one at the end.
func (c *Cleaner) filledBelow(l line) line {
	for l = c.below(l); l.blank() && l.next() < len(c.body); {
		l = c.below(l)
	}
	return l
}

// above returns the line before l, or a blank one if that is already settled.
func (c *Cleaner) above(l line) line {
	if l.start() <= c.settled {
		return blankAt(l.start())
	}
	return c.lineBetween(c.settled+1+seek.LastByte(c.body[c.settled:l.start()-1], '\n'), l.start())
}

// filledAbove returns the last unsettled line before l that has text, or a blank one.
func (c *Cleaner) filledAbove(l line) line {
	for l = c.above(l); l.blank() && l.start() > c.settled; {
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
	for l = c.below(l); l.next() < len(c.body) && !hasPrefix(l.text, prefix); {
		l = c.below(l)
	}
	return l.next()
}
