package clean

import (
	"bytes"

	"wordburst/internal/ascii"
)

// These rules are for the MIME structure that an archiver leaves in a body when
// it removes the headers that declared it.

func (c *Cleaner) isContentField(l line) bool { return hasPrefix(c.fieldName(l), "content-") }

// isBoundary reports whether l opens a part, or closes the last.
func (c *Cleaner) isBoundary(l line) bool {
	if !hasPrefix(l.text, "--") || len(l.text) < 6 || bytes.Count(l.text, []byte(" ")) > 1 {
		return false
	}
	closes := hasSuffix(l.text, "--") && !hasSpace(l.text) && ascii.CountDigits(l.text) >= 4
	return closes || c.isContentField(c.below(l))
}

// dropMIMEPart drops a boundary and the part's headers, and its content too
// unless that is the post's text.
func (c *Cleaner) dropMIMEPart(boundary line) bool {
	if !c.isBoundary(boundary) {
		return false
	}
	last, isText := c.partHeaders(boundary)
	if !isText && c.wroteAbove(boundary) {
		for l := c.below(last); l.start() < len(c.body) && !bytes.HasPrefix(l.text, boundary.text); l = c.below(l) {
			last = l
		}
	}
	return c.drop(boundary.start(), last.next())
}

// dropMIMEHeaders drops a part's headers that have lost their boundary.
func (c *Cleaner) dropMIMEHeaders(first line) bool {
	if !c.isContentField(first) {
		return false
	}
	// A lone Content-Type is more likely the subject of the post.
	if !hasPrefix(c.fieldName(first), "content-transfer") && !hasPrefix(c.fieldName(c.below(first)), "content-transfer") {
		return false
	}
	last, _ := c.partHeaders(first)
	return c.drop(first.start(), last.next())
}

var textTypes = phrasesOf("text/plain", "multipart/")

// partHeaders returns the last of the headers below l, and whether they announce the post's text.
func (c *Cleaner) partHeaders(l line) (last line, isText bool) {
	isText = true
	last = c.lastOfRun(l, func(l line) bool {
		text := c.fold(l.text)
		if hasPrefix(text, "content-type") && !textTypes.occurIn(text) || contains(text, "name=") {
			isText = false
		}
		return contains(text, "=") || c.isField(l) || hasPrefix(text, "content-")
	})
	return last, isText
}
