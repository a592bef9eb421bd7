package markup

import (
	"bytes"
	"html"
	"io"
	"strings"

	"wordburst/internal/source/pieces"
	"wordburst/source"
)

// Subtitles reads what the cues of SRT and WebVTT say.
var Subtitles = &source.Decoder{Name: "subtitles", Title: "a file of subtitles", Sniff: sniffSubtitles, Decode: func(doc *source.Document) (source.Decoded, error) {
	// The blank line lets the last line out.
	return source.Decoded{Reader: pieces.Lines(io.MultiReader(doc, strings.NewReader("\n\n")), new(cues).convert)}, nil
}}

func sniffSubtitles(head []byte) bool {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
	second, _, _ := bytes.Cut(rest, []byte("\n"))
	return isHeader(first) || isTiming(first) || isNumber(first) && isTiming(second)
}

func isHeader(line []byte) bool { return opensWith(line, "WEBVTT") }

func opensWith(line []byte, word string) bool {
	rest, found := bytes.CutPrefix(bytes.TrimPrefix(line, []byte("\ufeff")), []byte(word))
	return found && (len(rest) == 0 || rest[0] <= ' ')
}

func isNumber(line []byte) bool {
	return len(line) > 0 && len(bytes.Trim(line, "0123456789\ufeff \r")) == 0
}

func isTiming(line []byte) bool {
	start, _, found := bytes.Cut(line, []byte("-->"))
	return found && bytes.IndexByte(start, ':') > 0 && len(bytes.Trim(start, "0123456789:,. ")) == 0
}

// cues holds each line back, since only the next shows whether it is a cue's name.
type cues struct {
	held, said     []byte
	heldOpensBlock bool
	inBlock        bool
	inNote         bool
	isVTT          bool
	rolls          bool // as automatic captions do, which repeat each line in the next cues
}

func (c *cues) convert(dst, line []byte) []byte {
	if isTiming(line) && (c.heldOpensBlock || isNumber(c.held)) {
		c.held = c.held[:0]
	}
	dst = c.appendSaid(dst)
	c.held, c.heldOpensBlock = c.held[:0], !c.inBlock
	switch {
	case len(line) == 0, isTiming(line):
		c.inNote = false
	case isHeader(line):
		c.inNote, c.isVTT = true, true
	case c.isVTT && !c.inBlock && (opensWith(line, "NOTE") || opensWith(line, "STYLE") || opensWith(line, "REGION")):
		c.inNote = true
	case !c.inNote:
		c.held = append(c.held, line...)
	}
	c.inBlock = len(line) > 0
	return dst
}

func (c *cues) appendSaid(dst []byte) []byte {
	c.rolls = c.rolls || bytes.Contains(c.held, []byte("><c>"))
	said := bytes.TrimSpace(withoutSpans(withoutSpans(c.held, "<", ">"), `{\`, "}"))
	if len(said) == 0 || c.rolls && bytes.Equal(said, c.said) {
		return dst
	}
	c.said = append(c.said[:0], said...)
	return append(append(dst, html.UnescapeString(string(said))...), '\n')
}

// withoutSpans works in place.
func withoutSpans(line []byte, open, end string) []byte {
	for kept := line[:0]; ; {
		before, after, _ := bytes.Cut(line, []byte(open))
		_, rest, closed := bytes.Cut(after, []byte(end))
		if !closed {
			return append(kept, line...)
		}
		kept, line = append(kept, before...), rest
	}
}
