package text

import (
	"bytes"
	"iter"
	"regexp"

	"wordburst/internal/seek"
)

const (
	maxBoilerplate = 64 << 10 // a longer stretch beside a mark is someone's text
	maxMark        = 1 << 10
)

var markPattern = regexp.MustCompile(`^\x{FEFF}?\*\*\*\s*(START|END) OF.*PROJECT GUTENBERG`)

type span struct{ from, to int }

// boilerplate returns the spans to leave out, and how much of data is settled:
// not what a START mark or the file's end may yet take back.
func (c *Cutter) boilerplate(data []byte, atEOF bool) (spans []span, settled int) {
	var anchors []span // the END marks so far or, before any, the start of the file
	if !c.begun {
		anchors = []span{{}}
	}
	fromEnd := false
	takeBack := func(to int) {
		for _, anchor := range anchors {
			if to-anchor.to < maxBoilerplate {
				spans = append(spans, span{anchor.to, to})
				return
			}
		}
	}
	for line, isStart := range c.marks(data) {
		spans = append(spans, line)
		switch {
		case isStart:
			takeBack(line.from)
		case fromEnd:
			anchors = append(anchors, line)
		default:
			anchors, fromEnd = []span{line}, true
		}
		if isStart && fromEnd {
			anchors = nil
		}
	}
	if atEOF {
		if fromEnd {
			takeBack(len(data))
		}
		return spans, len(data)
	}
	for _, anchor := range anchors {
		if len(data)-anchor.to < maxBoilerplate {
			return spans, anchor.from
		}
	}
	return spans, len(data)
}

// marks yields the line of each mark, and whether it is a START mark.
func (c *Cutter) marks(data []byte) iter.Seq2[span, bool] {
	return func(yield func(span, bool) bool) {
		for at := 0; ; {
			i := seek.Index(data[at:], "GUTENBERG")
			if i < 0 {
				return
			}
			line := lineAround(data, at+i)
			at = line.to
			if line.to-line.from >= maxMark || line.from == 0 && c.midLine {
				continue
			}
			if match := markPattern.FindSubmatch(data[line.from:line.to]); match != nil && !yield(line, match[1][0] == 'S') {
				return
			}
		}
	}
}

func lineAround(data []byte, i int) span {
	line := span{bytes.LastIndexAny(data[:i], lineEnds) + 1, len(data)}
	if rest := bytes.IndexAny(data[i:], lineEnds); rest >= 0 {
		line.to = i + rest
	}
	return line
}
