// Package clean reduces the body of a post to what its author wrote.
//
// A body is read once, line by line. Most lines pass on a glance at their first
// word and last byte. The others go to rules, each of which looks a bounded
// number of lines around, or drops what it looked at, so time is linear.
package clean

import (
	"bytes"

	"wordburst/internal/ascii"
)

// A Cleaner cleans posts on one goroutine, and reuses its storage.
type Cleaner struct {
	keepQuotes bool
	margin     *ascii.Set // what may stand before a line's text

	from    []byte // the post's From header, if it is known
	body    []byte
	out     []byte
	settled int // body[:settled] has been copied to out, or dropped

	asked      int  // the length of out at the last quote that ended in a question
	attributed bool // an attribution has been tried as the end of a top-post
	quoteMark  byte // an unusual mark that this post was seen to quote with

	lowered []byte                            // a sign-off in lower case
	folded  [longestMarker + ascii.Slack]byte // a line in lower case
}

// New returns a Cleaner. With keepQuotes it keeps quoted text, attribution
// lines and signatures.
func New(keepQuotes bool) *Cleaner {
	if keepQuotes {
		// Footers and encoded blocks must then be seen inside quotes too.
		return &Cleaner{keepQuotes: true, margin: spaceOrQuote}
	}
	return &Cleaner{margin: space}
}

// Mail cleans the decoded body of a mail or news article. It leaves body
// unchanged, and the result is valid until the next call.
func (c *Cleaner) Mail(body []byte) []byte {
	c.begin(body)
	for at := 0; at < len(body); {
		if body[at] == '\n' {
			at++
			continue
		}
		l := c.lineAt(at)
		if !l.blank() {
			c.judge(l)
		}
		at = max(l.next(), c.settled)
	}
	c.keepUpTo(len(body))
	c.trimDeviceFooter()
	if !c.keepQuotes {
		c.trimSignOff()
	}
	return c.out
}

// judge tries the rules that the line's shape calls for, until one drops it.
func (c *Cleaner) judge(l line) (dropped bool) {
	return !c.keepQuotes && c.isQuote(l) && c.dropQuote(l) ||
		mayBeEncoded(l.text) && c.dropEncodedLines(l) ||
		decoration[l.text[0]] && c.dropDecorated(l) ||
		openers.mayHave(l.text) && c.dropByOpener(l) ||
		l.last() == '}' && c.dropCutDisclaimer(l) ||
		!c.keepQuotes && (mayEndAttribution(l) && c.dropLoneAttribution(l) || mayBeLabelled(l) && c.dropLabelledOriginal(l))
}

// dropDecorated tries the rules for lines that start with punctuation.
func (c *Cleaner) dropDecorated(l line) bool {
	if len(l.text) > longestMarker {
		return false
	}
	return c.dropArmour(l) || c.dropMIMEPart(l) || c.dropRuledFooter(l) ||
		!c.keepQuotes && (c.dropSignature(l) || c.dropSnip(l) || c.dropRuledAttribution(l)) ||
		openers.mayHave(undecorated(l.text)) && c.dropByOpener(l)
}

// dropByOpener tries the rules for lines whose words start with one of the openers.
func (c *Cleaner) dropByOpener(l line) bool {
	return c.dropUuencoded(l) || c.dropMIMEHeaders(l) || c.dropNotice(l) ||
		!c.keepQuotes && (c.dropOriginal(l) || c.dropHeadedOriginal(l))
}

func (c *Cleaner) begin(body []byte) {
	c.body, c.out, c.settled, c.quoteMark = body, c.out[:0], 0, 0
	c.asked, c.attributed = 0, false
}

// keepUpTo copies the unsettled text before end, less blank lines that open the post.
func (c *Cleaner) keepUpTo(end int) {
	if end <= c.settled {
		return
	}
	if stretch := c.body[c.settled:end]; len(c.out) > 0 || len(bytes.TrimSpace(stretch)) > 0 {
		c.out = append(c.out, stretch...)
	}
	c.settled = end
}

// drop leaves out body[from:to]. It returns true, which is a rule's answer.
func (c *Cleaner) drop(from, to int) bool {
	c.keepUpTo(from)
	c.settled = max(c.settled, to)
	return true
}

// wroteAbove reports whether any text before l was kept, and settles that text.
func (c *Cleaner) wroteAbove(l line) bool {
	c.keepUpTo(l.start())
	return len(c.out) > 0
}
