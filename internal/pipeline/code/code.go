// Package code tells program text, console output, logs and tables of figures from prose, by the shape of the lines.
//
// A line is prose, code, or unsure, as a short one such as "else" or "Thanks" is. Between two lines
// of prose, the stretch from the first line of code to the last is left out if it holds enough of them.
package code

import (
	"slices"

	"wordburst/internal/seek"
)

// A Splitter splits posts on one goroutine, and reuses its storage.
type Splitter struct {
	text, prose, code []byte
	kept              int    // the text before it has been appended
	doubtful          []line // the lines since the last that looked like prose
	block             []line
}

// Split appends the lines of text to prose, or to code.
func (s *Splitter) Split(prose, code, text []byte) (_, _ []byte) {
	s.text, s.prose, s.code, s.kept = text, prose, code, 0
	filled := 0
	var log openings
	for rest := text; len(rest) > 0; {
		end := len(rest)
		if n := seek.Byte(rest, '\n'); n >= 0 {
			end = n + 1
		}
		if l := rest[:end]; log.goesOn(l) {
			s.doubtful, filled = append(s.doubtful, line{kind: isCode, text: l}), filled+1
		} else if !looksLikeProse(l) {
			s.doubtful, filled = append(s.doubtful, line{text: l}), filled+min(1, max(0, len(l)-2))
		} else if len(s.doubtful) > 0 {
			s.judgeDoubtful(filled)
			filled = 0
		}
		rest = rest[end:]
	}
	s.judgeDoubtful(filled)
	return append(s.prose, text[s.kept:]...), s.code
}

// judgeDoubtful does not look closely at one short line by itself, which most often ends a paragraph.
func (s *Splitter) judgeDoubtful(filled int) {
	for _, l := range s.doubtful {
		if filled < 2 && len(l.text) < 40 {
			continue
		} else if l.kind != isCode {
			l = judge(l.text)
		}
		if l.kind == isProse {
			s.endBlock()
		} else {
			s.block = append(s.block, l)
		}
	}
	s.endBlock()
	s.doubtful = s.doubtful[:0]
}

func (s *Splitter) endBlock() {
	place := func(l line) int { return cap(s.text) - cap(l.text) }
	for rest := s.block; len(rest) > 0; {
		var listing []line
		listing, rest = firstListing(rest)
		if len(listing) > 0 {
			last := listing[len(listing)-1]
			from, to := place(listing[0]), place(last)+len(last.text)
			s.prose, s.code, s.kept = append(append(s.prose, s.text[s.kept:from]...), '\n'), append(s.code, s.text[from:to]...), to
		}
	}
	s.block = s.block[:0]
}

// longestLull is how many unsure lines that are not indented may stand in a row within a listing.
const longestLull = 4

// firstListing returns the first stretch of code in a block, if it is enough, and the lines after it.
func firstListing(block []line) (listing, rest []line) {
	first := slices.IndexFunc(block, func(l line) bool { return l.kind >= isCode })
	if first < 0 {
		return nil, nil
	}
	last, evidence, lull := first, 0, 0
	for i := first; i < len(block) && lull <= longestLull; i++ {
		if l := block[i]; l.kind >= isCode {
			last, evidence, lull = i, evidence+int(l.kind-isUnsure), 0
		} else if l.kind == isUnsure && !l.indented {
			lull++
		}
	}
	if evidence < 2 {
		return nil, block[last+1:]
	}
	// Its paragraph's other lines belong to it, unless they look like the sentence that leads to it or from it.
	for first > 0 && block[first-1].isMargin() {
		first--
	}
	for last+1 < len(block) && block[last+1].isMargin() {
		last++
	}
	return block[first : last+1], block[last+1:]
}
