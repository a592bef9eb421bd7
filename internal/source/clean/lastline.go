package clean

import (
	"bytes"

	"wordburst/internal/ascii"
)

const longestHint = 10 // words

var removals = phrasesOf("remove ", "delete ", "replace ")

// TrimSigned removes from cleaned text the last lines that only its sender
// explains: a bare name that is in the From header, such as "Ada.", and a hint
// on how to repair an address disguised against spam.
func (c *Cleaner) TrimSigned(text, from []byte) []byte {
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
