package text

import (
	"bytes"
	"unicode/utf8"
)

// A Cutter cuts one file's text into stretches. The zero value is at its start.
type Cutter struct {
	midLine bool
}

// Cut returns how much of data can go on, or 0 if more must be read to know. In
// that part it overwrites Gutenberg's boilerplate with spaces, so offsets hold.
// unfinished says that the cut may be inside a word.
func (c *Cutter) Cut(data []byte, atEOF bool) (n int, unfinished bool) {
	end := len(data)
	if !atEOF {
		end = lastBreak(data)
	}
	spans, n := c.boilerplate(data[:end], atEOF)
	if n == 0 {
		return 0, false
	}
	c.midLine = !isLineEnd(data[n-1])
	unfinished = !atEOF && c.midLine && data[n-1] != ' '
	for _, s := range spans {
		for i := s.from; i < min(s.to, n); i++ {
			data[i] = ' '
		}
	}
	return n, unfinished
}

// lastBreak prefers the end of a line, so as never to cut a mark, then a space.
func lastBreak(data []byte) int {
	window := max(0, len(data)-2*maxMark)
	if i := bytes.LastIndexAny(data[window:], lineEnds); i >= 0 {
		return window + i + 1
	} else if window == 0 {
		return 0
	}
	window += maxMark
	if i := bytes.LastIndexByte(data[window:], ' '); i >= 0 {
		return window + i + 1
	}
	end := len(data) - 1
	for end > len(data)-utf8.UTFMax && !utf8.RuneStart(data[end]) {
		end--
	}
	return end
}

const lineEnds = "\r\n"

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }
