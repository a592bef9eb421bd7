package clean

import (
	"bytes"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

const (
	deepestQuoteIndent = 12
	longestQuoteName   = 16
	narrowestWrap      = 68 // mailers wrap at 72 to 80, and marks may have been removed since
	longestTail        = 40
)

// prompts look like Name> quotes, but are the author's own session.
var prompts = phrasesOf("sql", "mysql", "sqlite", "ftp", "gdb", "irb", "ghci", "prelude", "julia", "scala", "ps", "db2")

func (c *Cleaner) isQuote(l line) bool {
	if l.blank() || c.indent(l) > deepestQuoteIndent {
		return false
	}
	switch first := l.text[0]; {
	case letter[first]:
		return ascii.HasEarly(l.text, '>') && c.isNamedQuote(l.text)
	case first == '>':
		return true
	case first == '|':
		return c.indent(l) <= 2 && isBarQuote(l.text)
	case first == ':':
		return c.indent(l) <= 1 && c.isColonQuote(l)
	default:
		return first == c.quoteMark && first != 0 && c.indent(l) <= 1 || hasPrefix(l.text, "›")
	}
}

func (c *Cleaner) isNamedQuote(text []byte) bool {
	n := alphanumeric.Span(text)
	mark := text[n:]
	if hasPrefix(mark, `\>`) { // as a Markdown converter escapes it
		mark = mark[1:]
	}
	return hasPrefix(mark, ">") && n >= 2 && n <= longestQuoteName &&
		(len(mark) == 1 || spaceOrQuote[mark[1]]) && !prompts.has(c.fold(text[:n]))
}

var (
	quoteMarks = ascii.SetOf("|>: \t")
	treeMarks  = ascii.SetOf("-_+=")
)

// isBarQuote tells a quote from a table's row or a drawing.
func isBarQuote(text []byte) bool {
	n := quoteMarks.Span(text)
	if seek.Byte(text[:n], '>') >= 0 {
		return true
	}
	drawn := n == 1 && len(text) > 1 && treeMarks[text[1]] || n == len(text) && contains(text, "    ")
	return !drawn && seek.Byte(text[n:], '|') < 0
}

// isColonQuote tells a quote from a smiley or a symbol, which stand alone.
func (c *Cleaner) isColonQuote(l line) bool {
	if len(l.text) == 1 || quoteMarks[l.text[1]] && l.text[1] != ':' {
		return true
	}
	return hasPrefix(c.body[l.next():], ":") || hasPrefix(c.above(l).text, ":")
}

// dropQuote drops the run of quoted lines that starts at first, and its attribution.
func (c *Cleaner) dropQuote(first line) bool {
	from := first.start()
	if top, ok := c.attributionEndingAt(c.filledAbove(first)); ok {
		from = top.start()
	}
	last := first
	for {
		last = c.lastMarked(last)
		next := c.below(last)
		if !c.isQuote(next) && !c.isWrappedTail(last, next) {
			break
		}
		last = next
	}
	c.drop(from, last.next())
	if last.last() == '?' {
		c.asked = len(c.out)
	}
	return true
}

// lastMarked hurries over the commonest quotes, to the last line below l that starts with ">".
func (c *Cleaner) lastMarked(l line) line {
	start, next := l.start(), l.next()
	for next < len(c.body) && c.body[next] == '>' {
		start, next = next, c.nextLine(next)
	}
	return c.lineBetween(start, next)
}

// isWrappedTail reports whether l is the end of the quoted line above it, which
// a mailer broke off and left without a mark.
func (c *Cleaner) isWrappedTail(quote, l line) bool {
	if l.blank() || c.indent(l) > 0 {
		return false
	}
	quoteGoesOn := c.isQuote(c.below(l))
	if isAddressTail(l.text) || attributionEnds.has(bytes.TrimRight(l.text, ":")) {
		return quoteGoesOn
	}
	firstWord, _, _ := bytes.Cut(l.text, []byte(" "))
	if len(l.text) > longestTail || c.width(quote)+1+len(firstWord) < narrowestWrap || l.text[0] == '[' {
		return false
	}
	midSentence := !sentenceEnd[quote.last()]
	if quoteGoesOn {
		return midSentence || lower[l.text[0]] && !sentenceEnd[l.last()] || len(firstWord) == len(l.text) && letter[l.last()]
	}
	return midSentence && lower[l.text[0]] && ascii.CountWords(l.text) <= 3 && c.below(l).blank()
}

var (
	snips      = phrasesOf("stuff deleted", "rest deleted", "deleted", "cut", "...")
	aroundSnip = ascii.SetOf("[]<>()*- ")
)

// dropSnip drops a line that only marks where a quote was shortened. Like a
// quote's first line, it may have an attribution.
func (c *Cleaner) dropSnip(l line) bool {
	const longestSnip = 24
	if len(l.text) > longestSnip || alphanumeric[l.last()] {
		return false
	}
	words := c.fold(aroundSnip.Trim(l.text))
	return (contains(words, "snip") && !contains(words, "snippet") || snips.has(words)) && c.dropQuote(l)
}
