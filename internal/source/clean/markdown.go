package clean

import "bytes"

const codeIndent = 4

// Markdown cleans a forum post. It leaves body unchanged, and the result is
// valid until the next call.
func (c *Cleaner) Markdown(body []byte) []byte {
	c.begin(body)
	for at := 0; at < len(body); {
		l := c.lineAt(at)
		if isFence(l.text) {
			at = c.through(l, string(l.text[:3]))
			continue
		}
		if !l.blank() {
			c.judgeMarkdown(l)
		}
		at = max(l.next(), c.settled)
	}
	c.keepUpTo(len(body))
	return c.out
}

func (c *Cleaner) judgeMarkdown(l line) {
	switch {
	case !c.keepQuotes && c.isBlockQuote(l):
		c.drop(l.start(), c.blockQuoteEnd(l))
	case mayBeEncoded(l.text) && c.dropEncodedLines(l), c.dropArmour(l):
	case isLinkDefinition(l.text):
		c.drop(l.start(), l.next())
	default:
		c.dropLinkTargets(l)
	}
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

// dropLinkTargets turns each "[text](target)" into "[text]".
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
		at = open + size
		c.drop(open, at)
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
