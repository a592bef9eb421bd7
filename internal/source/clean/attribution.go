package clean

import (
	"bytes"

	"wordburst/internal/ascii"
)

const longestAttribution = 4 // lines

var (
	// attributionEnds close an attribution whose author may be a bare name.
	attributionEnds = phrasesOf(
		"wrote", "writes", "schrieb", "schreibt", "écrit", "?crit", "escribió", "escribio", "escreveu", "scritto",
		"schreef", "skrev", "kirjoitti", "napisał(a)", "napisał", "napsal(a)", "пишет", "писал(а)", "написал(а)", "写道",
	)
	// attributionVerbs count anywhere in a line that also has an address or a date.
	attributionVerbs = phrasesOf(append([]string{"said", "says", "quoting", "posted", "message"}, attributionEnds.list...)...)
	// messageReferences introduce the id of the post that is answered.
	messageReferences = phrasesOf(
		"in article <", "in message <", "wrote in message", "wrote in article", "wrote in news:", " wrote on ",
		"skrev i ", "wrote in <",
		"im newsbeitrag", "dans le message", "en el mensaje", "nel messaggio", "na mensagem", "in bericht", "i meddelandet",
	)
	referenceOpeners = phrasesOf("in article", "in message ", "in <", "in a previous article")
	referenceEnds    = phrasesOf("wrote in", "wrote in message", "wrote in article")
	verbsBeforeName  = phrasesOf("quoting ", "zitat von ", "selon ", "citando ", "schrieb ")
	afterVerb        = ascii.SetOf(":. ")
	closingBrackets  = phrasesOf(">", ")", "]")
	dateOpeners      = phrasesOf("on ", "at ", "am ", "le ", "el ", "em ", "il ", "op ", "den ", "in a message")
)

// attributionEndingAt returns the first line of the attribution that ends at last.
func (c *Cleaner) attributionEndingAt(last line) (top line, ok bool) {
	if last.blank() {
		return last, false
	}
	// Any verb will do between "On <time>, <address>" and a colon.
	if last.last() == ':' {
		top, ok := c.openingAbove(last)
		if whole := c.body[top.start():last.next()]; ok && (hasAddress(whole) || hasClockTime(whole)) {
			return top, true
		}
	}
	if top, ok := c.stampedAbove(last); ok {
		return top, true
	}
	top = last
	for range longestAttribution {
		if top.blank() || len(top.text) > longestMarker {
			break
		}
		if c.attributes(top) {
			return c.attributionStart(top), true
		}
		if words := ascii.CountWords(top.text); words > 4 || words > 1 && !hasAddress(top.text) && !isAddressTail(top.text) {
			break
		}
		top = c.above(top)
	}
	return last, false
}

// stampedAbove finds, in any language, an attribution that was wrapped: a paragraph of two
// lines that has an address and a time, and ends in a colon.
func (c *Cleaner) stampedAbove(last line) (top line, ok bool) {
	if last.last() != ':' || isProse(last.text) {
		return last, false
	}
	top = c.above(last)
	whole := c.body[top.start():last.next()]
	return top, !top.blank() && c.above(top).blank() && len(whole) <= longestMarker && isStamp(whole) && !isStamp(last.text)
}

// isStamp reports whether text says who wrote, and at what time of what day.
func isStamp(text []byte) bool { return hasAddress(text) && hasClockTime(text) && hasDate(text) }

// attributes reports whether l says that someone wrote what follows.
func (c *Cleaner) attributes(l line) bool {
	text := c.fold(l.text)
	bare := afterVerb.TrimEnd(text)
	switch {
	case attributionEnds.close(bare) && ascii.CountPlainWords(l.text) <= 4, referenceEnds.close(bare):
		return true
	case !hasAddress(text) && !hasDate(text):
		return contains(text, "wrote in message") || l.last() == ':' && ascii.CountWords(text) <= 5 && verbsBeforeName.open(text)
	case l.last() == ':':
		return attributionVerbs.occurIn(text) || closingBrackets.close(bare) && !isProse(l.text)
	}
	return attributionEnds.close(bare) || messageReferences.occurIn(text) || hasSuffix(text, ">>>")
}

// attributionStart extends an attribution up over the lines it was wrapped from.
func (c *Cleaner) attributionStart(l line) line {
	if top, ok := c.openingAbove(l); ok {
		return top
	}
	// With no opening phrase, only a line that lacks its name was wrapped.
	up := c.above(l)
	nameless := l.text[0] == '<' || attributionEnds.open(l.text)
	if nameless && !up.blank() && (hasAddress(up.text) || l.text[0] == '<' && up.text[0] == '"') {
		return up
	}
	return l
}

// openingAbove finds the "On <date>" or "In article" that l has, or was wrapped from.
func (c *Cleaner) openingAbove(l line) (top line, ok bool) {
	for range longestAttribution {
		text := c.fold(l.text)
		if dateOpeners.open(text) && hasDate(text) || referenceOpeners.open(text) && !hasSuffix(text, ".") {
			return l, true
		}
		l = c.above(l)
		if l.blank() || isProse(l.text) && !hasDate(l.text) {
			break
		}
	}
	return l, false
}

func mayEndAttribution(l line) bool { return l.last() == ':' || hasSuffix(l.text, "...") }

// dropLoneAttribution drops an attribution that is plain without a quote below
// it, and learns the mark of an unusual quote.
func (c *Cleaner) dropLoneAttribution(l line) bool {
	named := l.last() == ':' && attributionEnds.close(l.text[:len(l.text)-1])
	if !named && !isAddressTail(l.text) && !contains(l.text, "wrote in message") {
		return false
	}
	top, ok := c.attributionEndingAt(l)
	if !ok {
		return false
	}
	whole := c.body[top.start():l.next()]
	if named && !hasAddress(whole) && !hasDate(whole) && (ascii.CountPlainWords(whole) > 1 || hasPrefix(l.text, "I ")) {
		return false
	}
	c.learnQuoteMark(c.filledBelow(l))
	if isStamp(whole) && c.isTopPost(top, l) {
		return c.drop(top.start(), len(c.body))
	}
	return c.drop(top.start(), l.next())
}

// dropRuledAttribution drops the likes of "---- On <time> <address> wrote ----".
func (c *Cleaner) dropRuledAttribution(l line) bool {
	if !hasSuffix(l.text, " ----") || !isStamp(l.text) {
		return false
	} else if c.isTopPost(l, l) {
		return c.drop(l.start(), len(c.body))
	}
	return c.drop(l.start(), l.next())
}

var pointersDown = phrasesOf("below", "inline", "in-line", "in line")

// isTopPost reports whether all the author's words stand above an attribution, and the
// original below it has no marks. Only a post's first attribution is tried.
func (c *Cleaner) isTopPost(first, last line) bool {
	const longestGreeting = 4 // words
	if c.attributed {
		return false
	}
	c.attributed = true
	next := c.filledBelow(last)
	if next.blank() || c.isQuote(next) || c.indent(next) > 0 || !c.wroteAbove(first) || ascii.CountWords(c.out) <= longestGreeting {
		return false
	}
	for l := next; !l.blank(); l = c.filledBelow(l) {
		if c.isQuote(l) {
			return false
		}
	}
	return !pointersDown.occurIn(c.out)
}

var unusualMarks = ascii.SetOf("#%$}])+=*~!;:|<.")

func (c *Cleaner) learnQuoteMark(first line) {
	if !first.blank() && unusualMarks[first.text[0]] && bytes.HasPrefix(c.below(first).text, first.text[:1]) {
		c.quoteMark = first.text[0]
	}
}
