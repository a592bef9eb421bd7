package clean

import "bytes"

const codeIndent = 4

// Markdown cleans a forum post. It leaves body unchanged, and the result is
// valid until the next call.
func (c *Cleaner) Markdown(body []byte) []byte { return c.MarkdownProse(body, nil) }

// MarkdownProse is [Cleaner.Markdown], but moves fenced and indented blocks to the end of code, unless that is nil.
func (c *Cleaner) MarkdownProse(body []byte, code *[]byte) []byte {
	c.begin(body)
	inParagraph, inList := false, false
	for at := 0; at < len(body); {
		l := c.lineAt(at)
		at = l.next()
		switch indent := columns(body[l.start():]); {
		case l.blank():
			inParagraph = false
		case isFence(l.text):
			at, inParagraph = c.through(l, string(l.text[:3])), false
			c.moveCode(code, l.start(), l.next(), at)
		case !inParagraph && (indent >= 2*codeIndent || indent >= codeIndent && !inList) && code != nil:
			c.moveCode(code, l.start(), l.start(), at)
		default:
			inList = isListItem(l.text) || inList && (inParagraph || indent > 0)
			inParagraph = l.text[0] != '#'
			c.judgeMarkdown(l)
		}
		at = max(at, c.settled)
	}
	c.keepUpTo(len(body))
	return c.out
}

// moveCode drops body[start:end], of which the code begins at from.
func (c *Cleaner) moveCode(code *[]byte, start, from, end int) {
	if code != nil {
		*code = append(*code, c.body[from:end]...)
		c.drop(start, end)
	}
}

// columns returns the width of the indent that text starts with.
func columns(text []byte) (width int) {
	for _, b := range text {
		switch b {
		case ' ':
			width++
		case '\t':
			width += codeIndent - width%codeIndent
		default:
			return width
		}
	}
	return width
}

var listMarks = phrasesOf("* ", "- ", "+ ")

func isListItem(text []byte) bool {
	number := digit.Span(text)
	return listMarks.open(text) || number > 0 && (hasPrefix(text[number:], ". ") || hasPrefix(text[number:], ") "))
}

func (c *Cleaner) judgeMarkdown(l line) {
	switch {
	case !c.keepQuotes && c.isBlockQuote(l):
		c.drop(l.start(), c.blockQuoteEnd(l))
	case mayBeEncoded(l.text) && c.dropEncodedLines(l), c.dropArmour(l):
	case hasPrefix(l.text, "<!--") && c.dropComment(l):
	case isLinkDefinition(l.text):
		c.drop(l.start(), l.next())
	default:
		c.dropLinkTargets(l)
	}
}

// dropComment drops what a form's template tells its user, which no reader is shown.
func (c *Cleaner) dropComment(l line) bool {
	const longest = 2 << 10
	rest := c.body[l.start():]
	end := bytes.Index(rest[:min(len(rest), longest)], []byte("-->"))
	return end >= 0 && c.drop(l.start(), l.start()+end+len("-->"))
}

func isFence(text []byte) bool {
	return (hasPrefix(text, "```") || hasPrefix(text, "~~~")) && !bytes.Contains(bytes.TrimLeft(text, "`~"), text[:3])
}

func (c *Cleaner) isBlockQuote(l line) bool {
	isCode := c.indent(l) >= codeIndent || c.body[l.start()] == '\t'
	isSpoiler := hasPrefix(l.text, ">!") && contains(l.text, "!<")
	return l.text[0] == '>' && !isCode && !isSpoiler
}

// blockQuoteEnd follows a quoted paragraph over the lines that continue it unmarked.
func (c *Cleaner) blockQuoteEnd(l line) int {
	for !spaceOrQuote.All(l.text) {
		next := c.below(l)
		if next.blank() || opensBlock(next.text) {
			break
		}
		l = next
	}
	return l.next()
}

var blockOpeners = phrasesOf("#", "* ", "- ", "+ ", "1. ", ">!")

func opensBlock(text []byte) bool { return blockOpeners.open(text) || isFence(text) || isRule(text) }

var linkSchemes = phrasesOf("http://", "https://", "/")

func isLinkDefinition(text []byte) bool {
	if text[0] != '[' {
		return false
	}
	label, target, found := bytes.Cut(text, []byte("]:"))
	return found && !contains(label, "]") && linkSchemes.open(bytes.TrimSpace(target))
}

// dropLinkTargets turns each "[text](target)" into "[text]", and drops each image.
func (c *Cleaner) dropLinkTargets(l line) {
	end := l.start() + c.width(l)
	for at := l.start(); ; {
		i := bytes.Index(c.body[at:end], []byte("]("))
		if i < 0 {
			return
		}
		open := at + i + 1
		size := parenthesised(c.body[open:end])
		if size == 0 {
			return
		}
		from := open
		if label := at + bytes.LastIndexByte(c.body[at:open], '['); label > at && c.body[label-1] == '!' {
			from = label - 1
		}
		at = open + size
		c.drop(from, at)
	}
}

// parenthesised returns the length of the balanced group that opens text, or 0.
func parenthesised(text []byte) int {
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
