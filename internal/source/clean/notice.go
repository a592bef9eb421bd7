package clean

import "wordburst/internal/ascii"

const (
	nextPart      = "next part"
	longestFooter = 8 // lines
)

var (
	// notices open a line that software wrote.
	notices = phrasesOf(
		"[[alternative ", "[alternative html", "[[elided ", "[non-text portions", "[quoted text", "[attachment",
		"show quoted text", "hide quoted text", "begin quoted text", "end quoted text",
		"this is an openpgp/mime", "(this file must be converted with binhex",
		"this is a multi-part message in mime", "this is a multipart message in mime", "this is a mime-formatted",
		"sent from my iphone", "sent from my ipad", "sent from my blackberry", "sent from my android",
	)
	// attachmentNotices are followed by the attachment's fields.
	attachmentNotices = phrasesOf(
		"a non-text attachment was scrubbed", "an html attachment was scrubbed",
		"an embedded and charset-unspecified text was scrubbed", "an embedded message was scrubbed",
	)
	// hostFooters open a paragraph that a server added.
	hostFooters = phrasesOf(
		"posted via ", "posted from ", "posted with ", "sent via ", "sent from ", "do you yahoo!?",
		"outgoing mail is certified virus free", "no virus found in this", "this message has been scanned for viruses",
		"view this message in context:", "this message is in mime format", "to unsubscribe", "you received this message because",
	)
	// ambiguousFooters are also how a sentence may start.
	ambiguousFooters = phrasesOf("posted ", "sent ", "to unsubscribe")
	// footerPhrases mark the paragraph under a rule as a server's.
	footerPhrases = phrasesOf("mailing list", "unsubscribe", "/listinfo", "do you yahoo", "hotmail", "msn.")
)

// dropNotice drops what a server, an archiver or a mailer says for itself.
func (c *Cleaner) dropNotice(l line) bool {
	title := c.title(l)
	switch {
	case string(title) == nextPart && decoration[l.text[0]]:
		if c.wroteAbove(l) {
			return c.drop(l.start(), len(c.body))
		}
		return c.drop(l.start(), l.next())
	case notices.open(title) && ascii.CountWords(title) <= 10:
		return c.drop(l.start(), l.next())
	case attachmentNotices.open(title):
		return c.drop(l.start(), c.lastOfRun(l, c.isAttachmentField).next())
	case hostFooters.open(title) && (!ambiguousFooters.open(title) || c.isAdvertisement(l)):
		return c.dropFooter(l)
	}
	return false
}

func (c *Cleaner) isAttachmentField(l line) bool { return c.isField(l) || !hasSpace(l.text) }

var siteMarks = phrasesOf(".com", ".net", ".org", "http:", "https:")

// isAdvertisement reports whether l stands apart from the text and names a site.
func (c *Cleaner) isAdvertisement(l line) bool {
	up := c.above(l)
	return decoration[l.text[0]] && decoration[l.last()] ||
		(up.blank() || isRule(up.text) || !lower[l.text[0]] && !isProse(up.text)) && siteMarks.occurIn(c.fold(l.text))
}

func (c *Cleaner) dropRuledFooter(rule line) bool { return c.isRuledFooter(rule) && c.dropFooter(rule) }

// isRuledFooter reports whether a rule opens a short paragraph about the list,
// with an address to go to.
func (c *Cleaner) isRuledFooter(rule line) bool {
	if len(rule.text) < 20 || !isRule(rule.text) {
		return false
	}
	first := c.below(rule)
	if !footerPhrases.occurIn(c.fold(first.text)) {
		return false
	}
	footer := c.body[first.start():c.footerEnd(first)]
	return hasAddress(footer) || contains(footer, "://")
}

func (c *Cleaner) dropFooter(first line) bool {
	from := first.start()
	if up := c.above(first); isRule(up.text) {
		from = up.start()
	}
	return c.drop(from, c.footerEnd(first))
}

func (c *Cleaner) footerEnd(first line) int {
	lines := 1
	return c.lastOfRun(first, func(l line) bool {
		lines++
		return lines <= longestFooter && l.text[0] != '>' && !c.isBoundary(l) && string(c.title(l)) != nextPart
	}).next()
}

// dropCutDisclaimer drops the stub that a list's filter leaves of a legal notice.
func (c *Cleaner) dropCutDisclaimer(l line) bool {
	return hasSuffix(l.text, "}}") && contains(l.text, "{{dropped") && c.drop(l.start(), l.next())
}
