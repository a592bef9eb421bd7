package clean

import (
	"bytes"

	"wordburst/internal/ascii"
)

const longestHint = 10 // words

var removals = phrasesOf("remove ", "delete ", "replace ")

// Signed is [Cleaner.Mail] for a post whose From header is known. It also removes the
// last lines that only the sender explains: a bare name that is in the header, such as
// "Ada.", and a hint on how to repair an address disguised against spam.
func (c *Cleaner) Signed(body, from []byte) []byte {
	c.from = from
	text := c.Mail(body)
	c.from = nil
	if c.keepQuotes {
		return text
	}
	c.body, c.settled = text, 0
	for {
		last := c.filledAbove(blankAt(len(text)))
		if last.start() == 0 || last.blank() || !c.isAddressHint(last) && !isSender(last.text, from) {
			return text
		}
		text = text[:last.start()]
	}
}

func (c *Cleaner) isAddressHint(l line) bool {
	if len(l.text) > longestMarker/2 || !contains(l.text, "pam") && !contains(l.text, "PAM") {
		return false
	}
	text := c.fold(l.text)
	return contains(text, "spam") && removals.occurIn(text) && ascii.CountWords(text) <= longestHint &&
		(hasAddress(text) || contains(text, "nospam") || contains(text, "to reply") || contains(text, "to email"))
}

func isSender(text, from []byte) bool {
	name := bytes.TrimSuffix(text, []byte("."))
	return len(name) > 2 && isNameWord(name) && letter.All(name) && bytes.Contains(from, name)
}

// mayBeSender reports whether a line that is only a name may be the sender's, rather than
// an answer such as "New York": it has a word of the From header. Unless it follows a question,
// it may also be a nickname, or the name that a bare address lacks.
func (c *Cleaner) mayBeSender(name []byte, isAnswer bool) bool {
	from := c.fold(c.from)
	c.lowered = ascii.AppendLower(c.lowered[:0], name)
	for word := range bytes.FieldsSeq(c.lowered) {
		const stem = 3 // "Dave" for David
		if len(word) >= stem && bytes.Contains(from, word[:stem]) {
			return true
		}
	}
	return !isAnswer && (nameWords(name) == 1 || !hasSpace(from))
}

var (
	devices = phrasesOf(
		"iphone", "ipad", "ipod", "android", "galaxy", "samsung", "blackberry", "huawei", "xperia", "smartphone", "windows",
		"outlook", "yahoo", "proton", "mobile",
	)
	sendingVerbs = phrasesOf(
		"sent from ", "sent with ", "sent using ", "sent via ",
		"gesendet", "envoyé", "enviado", "inviato", "verzonden", "verstuurd", "skickat", "sendt", "wysłan", "odesláno",
		"lähetetty", "тправлено", "发自", "から送信", "outlook for ", "outlook für ", "outlook pour ", "outlook para ", "outlook per ",
	)
)

// trimDeviceFooter removes from the kept text a last line such as "Von meinem iPhone gesendet".
func (c *Cleaner) trimDeviceFooter() {
	const mostWords = 7
	c.body, c.settled = c.out, 0
	last := c.filledAbove(blankAt(len(c.out)))
	if len(last.text) < len("sent by ipad") || lower[last.text[0]] || ascii.CountWords(last.text) > mostWords || !c.above(last).blank() {
		return
	}
	text := c.fold(last.text)
	if !hasPrefix(text, "i ") && last.last() != '?' && devices.occurIn(text) && sendingVerbs.occurIn(text) {
		c.out = c.out[:last.start()]
	}
}
