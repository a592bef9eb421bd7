package text

import (
	"bytes"
	"regexp"
	"slices"

	"wordburst/internal/seek"
)

// A longer stretch beside a mark is someone's text.
const (
	maxLicence = 64 << 10
	maxHeader  = 24 << 10
	maxMark    = 1 << 10
)

// A markKind says what a line tells about the text around it.
type markKind uint8

const (
	mention    markKind = iota // a header may start here
	bookStart                  // the header ends here
	lastWords                  // the text ends here, so the mentions in it start no header
	bookEnd                    // the licence starts here
	smallPrint                 // a header or licence from before 2004 ends here
	newsletter                 // the licence ends here
	fullStop                   // or, in some editions, a little later, here
)

// patterns are tried in order.
var patterns = []struct {
	kind markKind
	*regexp.Regexp
}{
	{bookStart, regexp.MustCompile(`^\x{FEFF}?\*\*\*\s*START OF.*PROJECT GUTENBERG`)},
	{bookEnd, regexp.MustCompile(`^\x{FEFF}?\*\*\*\s*END OF.*PROJECT GUTENBERG`)},
	{smallPrint, regexp.MustCompile(`^\*+\s*END\W+THE SMALL PRINT`)},
	{fullStop, regexp.MustCompile(`^\*\*\* END: FULL LICENSE`)},
	{lastWords, regexp.MustCompile(`^\W*(The )?End of .*Project Gutenberg`)},
	{mention, regexp.MustCompile(`Project Gutenberg|PROJECT GUTENBERG`)},
	{newsletter, regexp.MustCompile(`new eBooks\.\s*$`)},
}

type span struct{ from, to int }

// A mark is a line that may be Project Gutenberg's.
type mark struct {
	span
	kind markKind
}

// reaches reports whether boilerplate that starts at the mark may go on to offset.
func (m mark) reaches(offset int) bool {
	return offset-m.to < maxHeader || m.kind != mention && offset-m.to < maxLicence
}

// boilerplate returns the spans to leave out, and how much of data is settled:
// not what a later mark or the file's end may yet take back.
func (c *Cutter) boilerplate(data []byte, atEOF bool) (spans []span, settled int) {
	var open []mark // where boilerplate may have started
	takeBack := func(to int, starts ...markKind) bool {
		i := slices.IndexFunc(open, func(m mark) bool { return slices.Contains(starts, m.kind) && m.reaches(to) })
		if i >= 0 {
			spans = append(spans, span{open[i].from, to})
		}
		return i >= 0
	}
	for _, m := range c.marks(data) {
		if m.kind == bookStart || m.kind == bookEnd {
			spans = append(spans, m.span)
		}
		switch m.kind {
		case mention:
			open = append(open, m)
		case bookEnd:
			open = append(withoutMentions(open), m)
		case lastWords:
			open = withoutMentions(open)
		case bookStart, smallPrint:
			takeBack(m.to, bookEnd, mention)
			open = nil
		case newsletter:
			if takeBack(m.to, bookEnd) {
				// Only a full stop can now lengthen the licence.
				open = slices.DeleteFunc(withoutMentions(open), func(start mark) bool { return !start.reaches(m.to) })
				for i := range open {
					open[i].kind = newsletter
				}
			}
		case fullStop:
			if takeBack(m.to, bookEnd, newsletter) {
				open = nil
			}
		}
	}
	if atEOF {
		// A licence of unknown form names its project, and a story does not.
		if len(open) > 0 && open[len(open)-1].kind == mention {
			takeBack(len(data), bookEnd)
		}
		return spans, len(data)
	}
	if i := slices.IndexFunc(open, func(m mark) bool { return m.reaches(len(data)) }); i >= 0 {
		return spans, open[i].from
	}
	return spans, len(data)
}

func withoutMentions(marks []mark) []mark {
	return slices.DeleteFunc(marks, func(m mark) bool { return m.kind == mention })
}

// marks returns the marks in order. Most text is searched only for the project's name.
func (c *Cutter) marks(data []byte) []mark {
	marks := c.appendMarks(nil, data, "Gutenberg", "GUTENBERG")
	if len(marks) == 0 {
		return nil
	}
	marks = c.appendMarks(marks, data, "SMALL PRINT", "new eBooks.", "FULL LICENSE")
	slices.SortFunc(marks, func(a, b mark) int { return a.from - b.from })
	return slices.Compact(marks)
}

func (c *Cutter) appendMarks(marks []mark, data []byte, needles ...string) []mark {
	for _, needle := range needles {
		for at, i := 0, seek.Index(data, needle); i >= 0; i = seek.Index(data[at:], needle) {
			line := lineAround(data, at+i)
			at = line.to
			if line.to-line.from >= maxMark || line.from == 0 && c.midLine {
				continue
			}
			for _, pattern := range patterns {
				if pattern.Match(data[line.from:line.to]) {
					marks = append(marks, mark{line, pattern.kind})
					break
				}
			}
		}
	}
	return marks
}

func lineAround(data []byte, i int) span {
	line := span{bytes.LastIndexAny(data[:i], lineEnds) + 1, len(data)}
	if rest := bytes.IndexAny(data[i:], lineEnds); rest >= 0 {
		line.to = i + rest
	}
	return line
}
