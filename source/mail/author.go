package mail

import (
	"bytes"

	"wordburst/internal/seek"
)

// author sees through a list that puts "Ann via List <list@example.org>" in From.
// Ann is then known by the address that the list kept of her, or else by name.
func (p *parser) author(h *header) []byte {
	if original := h.get(xOriginalFromField); original != nil {
		return p.address(original)
	}
	from := h.either(fromField, senderField)
	if seek.Index(from, "via") < 0 && seek.Index(from, "=?") < 0 {
		return p.address(from)
	}
	person, _, rewritten := bytes.Cut(displayName(p.readable(from, h)), []byte(" via "))
	person = bytes.Trim(person, nameQuotes)
	if !rewritten || len(person) == 0 {
		return p.address(from)
	}
	for _, field := range [...]name{replyToField, ccField} {
		_, after, named := bytes.Cut(p.readable(h.get(field), h), person)
		if _, address, _, ok := cutBracketed(after); named && ok && hasPrefix(bytes.TrimLeft(after, nameQuotes), "<") {
			return p.address(address)
		}
	}
	return bytes.ToLower(person)
}

const nameQuotes = `"' `

// displayName returns the name of "Ann <ann@example.org>" or "ann at example.org (Ann)".
func displayName(value []byte) []byte {
	if address := seek.LastByte(value, '<'); address >= 0 {
		return value[:address]
	}
	_, comment, _ := bytes.Cut(value, []byte("("))
	return comment
}
