package clean

import (
	"bytes"
	"unicode/utf8"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

var (
	originalTitles = phrasesOf(
		"original message", "original message follows", "reply message", "reply separator", "ursprüngliche nachricht",
		"original-nachricht", "originalnachricht", "message d'origine", "mensaje original", "mensagem original",
		"messaggio originale", "oorspronkelijk bericht", "ursprungligt meddelande", "oprindelig meddelelse",
	)
	forwardTitles = phrasesOf(
		"forwarded message", "forwarded by ", "begin forwarded message", "start of forwarded message",
		"begin included message", "weitergeleitete nachricht", "message transféré",
	)
	forwardEnds = phrasesOf("end forwarded message", "end of forwarded message", "end included message")

	// originalOpeners start a block of headers that has no title.
	originalOpeners = phrasesOf("from:", "from :", "return-path:", "received:", "date:", "subject:", "newsgroups:")
	senderFields    = phrasesOf("from", "von", "de", "van", "da", "author")
	subjectFields   = phrasesOf("subject", "betreff", "objet", "asunto", "assunto", "oggetto", "onderwerp")
)

const longestHeaderBlock = 16 // lines

// dropOriginal drops the message under a title such as "Original Message".
func (c *Cleaner) dropOriginal(l line) bool {
	title := c.title(l)
	forwarded := forwardTitles.open(title)
	if !forwarded && !originalTitles.has(title) || !decoration[l.text[0]] && !c.isField(c.filledBelow(l)) {
		return false
	}
	last := l
	if first := c.filledBelow(l); c.isField(first) {
		last = c.lastHeader(first)
	}
	return c.dropMessage(l, last, forwarded)
}

// dropHeadedOriginal drops the message under a bare block of headers.
func (c *Cleaner) dropHeadedOriginal(first line) bool {
	if !originalOpeners.open(c.fold(first.text)) {
		return false
	}
	last := c.lastHeader(first)
	var sender, subject bool
	for l := first; l.start() < last.next(); l = c.below(l) {
		name := c.fieldName(l)
		sender = sender || senderFields.has(name)
		subject = subject || subjectFields.has(name)
	}
	return sender && subject && c.dropMessage(first, last, false)
}

// mayBeLabelled is a glance for "Label: value", in any script.
func mayBeLabelled(l line) bool {
	return ascii.HasEarly(l.text, ':') || l.text[0] >= utf8.RuneSelf && contains(l.text[:min(len(l.text), longestLabel)], wideColon)
}

const (
	longestLabel = 32 // bytes
	wideColon    = "："
)

// labelled returns what follows a label of a word or two, and its colon.
func labelled(text []byte) (value []byte, ok bool) {
	label, value, ok := bytes.Cut(text, []byte(":"))
	if wide := seek.Index(label, wideColon); wide >= 0 {
		label, value, ok = text[:wide], text[wide+len(wideColon):], true
	}
	return value, ok && len(label) > 0 && len(label) <= longestLabel && (upper[label[0]] || label[0] >= utf8.RuneSelf) &&
		ascii.CountWords(label) <= 2 && ascii.CountDigits(label) == 0
}

// dropLabelledOriginal drops the message under Outlook's headers in any language: four
// labelled lines or more, which start with a sender and a time, and have an address.
func (c *Cleaner) dropLabelledOriginal(first line) bool {
	const fewestFields = 4
	sender, ok := labelled(first.text)
	if !ok || !hasAddress(sender) && (ascii.CountDigits(sender) > 0 || isProse(sender)) {
		return false
	}
	second := c.below(first)
	if !isLabelledTime(second.text) && (!hasAddress(second.text) || !isLabelledTime(c.below(second).text)) {
		return false
	}
	fields, last := 1, first
	for l, lines := second, 0; !l.blank() && !c.isQuote(l) && lines < longestHeaderBlock; l, lines = c.below(l), lines+1 {
		if _, ok := labelled(l.text); ok {
			fields, last = fields+1, l
		}
	}
	if fields < fewestFields || !hasAddress(c.body[first.start():last.next()]) {
		return false
	}
	if title := c.above(first); !title.blank() && decoration[title.text[0]] && decoration[title.last()] {
		first = title
	} else if _, ok := labelled(title.text); ok {
		return false
	}
	return c.dropMessage(first, last, false)
}

func isLabelledTime(text []byte) bool {
	value, ok := labelled(text)
	return ok && hasDate(value) && hasClockTime(value) && !hasAddress(value)
}

// dropMessage drops a heading, and the message below it unless the author's
// answers may be there: between quoted lines, or for want of any above.
func (c *Cleaner) dropMessage(first, last line, forwarded bool) bool {
	if c.isQuote(c.filledBelow(last)) || !forwarded && !c.wroteAbove(first) {
		return c.drop(first.start(), last.next())
	}
	for last.next() < len(c.body) {
		last = c.below(last)
		if forwarded && forwardEnds.open(c.title(last)) {
			break
		}
	}
	return c.drop(first.start(), last.next())
}

// lastHeader returns the last field of a block, whose fields may be wrapped.
func (c *Cleaner) lastHeader(first line) line {
	last, l := first, first
	for range longestHeaderBlock {
		l = c.below(l)
		if l.blank() || c.isQuote(l) {
			break
		}
		if c.isField(l) {
			last = l
		}
	}
	return last
}

func (c *Cleaner) isField(l line) bool { return len(c.fieldName(l)) > 0 }

// fieldName returns the folded name of a "Name: value" line, or nothing.
func (c *Cleaner) fieldName(l line) []byte {
	n := hostLabel.Span(l.text)
	if n == 0 || !upper[l.text[0]] || !hasPrefix(bytes.TrimLeft(l.text[n:], " "), ":") {
		return nil
	}
	return c.fold(l.text[:n])
}
