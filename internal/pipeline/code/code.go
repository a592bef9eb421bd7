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
	block []line // those since the last line of prose
}

// Split appends the lines of text to prose, or to code.
func (s *Splitter) Split(prose, code, text []byte) (_, _ []byte) {
	kept := 0 // the text before it has been appended
	endBlock := func() {
		for rest := s.block; len(rest) > 0; {
			var listing []line
			listing, rest = firstListing(rest)
			if len(listing) > 0 {
				from, to := listing[0].start, listing[len(listing)-1].end
				prose, code, kept = append(append(prose, text[kept:from]...), '\n'), append(code, text[from:to]...), to
			}
		}
		s.block = s.block[:0]
	}
	for start := 0; start < len(text); {
		end := len(text)
		if n := seek.Byte(text[start:], '\n'); n >= 0 {
			end = start + n + 1
		}
		if l := judge(text[start:end]); l.kind != isProse {
			l.start, l.end = start, end
			s.block = append(s.block, l)
		} else if len(s.block) > 0 {
			endBlock()
		}
		start = end
	}
	endBlock()
	return append(prose, text[kept:]...), code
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
