package annotated

import (
	"bytes"

	"wordburst/internal/source/pieces"
	"wordburst/internal/source/xmltag"
	"wordburst/source"
)

// Vertical reads a token and its annotations from each line, between lines that hold a tag.
var Vertical = &source.Decoder{Name: "vertical", Title: "a vertical corpus", Sniff: func(head []byte) bool { return survey(head).isVertical() }, Decode: decodeVertical}

const maxColumns = 16

// A census describes the first lines of a file, which do not say what their columns are.
type census struct {
	tags, tokens, others int
	tabbed               int             // tokens with annotations
	echoes               [maxColumns]int // how often a column repeats the form, as a lemma mostly does
	suffixed             [maxColumns]int // and does so with the -n or -v of Sketch Engine's lempos
}

func survey(head []byte) *census {
	const enough = 10
	c, columns := new(census), make([][]byte, maxColumns)
	for line := range bytes.Lines(head) {
		line = bytes.TrimSpace(line)
		columns = splitTabs(columns, line)
		switch {
		case len(line) == 0:
		case isTag(line):
			c.tags++
		case bytes.Count(line, []byte(" ")) >= min(len(columns), 3) || len(columns[0]) > 1 && columns[0][0] == '<':
			c.others++
		default:
			c.addToken(columns)
		}
		if c.others > enough+c.tokens {
			break
		}
	}
	return c
}

func (c *census) addToken(columns [][]byte) {
	c.tokens++
	c.tabbed += min(len(columns)-1, 1)
	for i, column := range columns[1:] {
		if bytes.EqualFold(withoutSuffix(column), columns[0]) {
			c.echoes[i+1]++
			c.suffixed[i+1] += min(len(column)-len(withoutSuffix(column)), 1)
		}
	}
}

func withoutSuffix(lempos []byte) []byte {
	if n := len(lempos); n > 2 && lempos[n-2] == '-' {
		return lempos[:n-2]
	}
	return lempos
}

func isTag(line []byte) bool {
	return len(line) > 2 && line[0] == '<' && bytes.LastIndexByte(line, '<') == 0 && line[len(line)-1] == '>' && !bytes.HasSuffix(line, []byte("\t<unknown>"))
}

// lemmaColumn returns 0 if there is none. A column that always repeats the form is its lower case.
func (c *census) lemmaColumn() (best int) {
	for i, echoes := range c.echoes {
		isBetter := best == 0 || c.echoes[best] == c.tokens && echoes < c.tokens || echoes > c.echoes[best] && echoes < c.tokens
		if 4*echoes > c.tokens && isBetter {
			best = i
		}
	}
	return best
}

func (c *census) isVertical() bool {
	return c.tokens > 2 && c.tokens > 10*c.others && (c.tags > 1 && c.tokens >= c.tags/2 || c.tabbed == c.tokens && c.lemmaColumn() > 0)
}

func decodeVertical(doc *source.Document) (source.Decoded, error) {
	head, _ := doc.Head(source.HeadSize)
	c, w := survey(head), newWriter(doc.Annotations)
	lemmaAt, posAt := c.lemmaColumn(), 1
	for posAt < maxColumns-1 && 4*c.echoes[posAt] > c.tokens {
		posAt++
	}
	if w.needsLemmas() && lemmaAt == 0 {
		return source.Decoded{}, source.Refusal("a vertical corpus with no column of lemmas: leave out --layer")
	}
	columns, plain := make([][]byte, maxColumns), []byte(nil)
	return source.Decoded{Tokenised: true, Reader: pieces.Lines(doc, func(dst, line []byte) []byte {
		line = bytes.TrimSpace(line)
		if isTag(line) {
			return dst
		} else if bytes.IndexByte(line, '&') >= 0 {
			plain = xmltag.AppendUnescaped(plain[:0], string(line))
			line = plain
		}
		clear(columns)
		splitTabs(columns, line)
		t := token{columns[0], columns[lemmaAt], columns[posAt]}
		if 2*c.suffixed[lemmaAt] > c.echoes[lemmaAt] {
			t.lemma = withoutSuffix(t.lemma)
		}
		return w.append(dst, t)
	})}, nil
}
