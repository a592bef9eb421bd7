package mail

import (
	"bytes"
	"slices"

	"wordburst/source"
)

type message struct{}

func (message) Name() string { return "mail" }

func (message) Cut(data []byte, atEOF bool) int {
	if atEOF {
		return len(data)
	}
	return 0
}

func (message) NewParser(options source.Options) source.Parser {
	return newParser(options, nil)
}

// Sniff wants more than lines with colons, which a memo, a book's front matter
// and YAML have too: a field as only mail software writes it.
func (message) Sniff(head []byte) bool {
	head = withoutEmlx(trimStart(head))
	h := &header{}
	if _, ok := h.readANews(head); ok {
		return true
	} else if name, _ := cutField(head); name == nil {
		return false
	}
	h.read(head)
	return slices.ContainsFunc(h.fields, func(f field) bool { return isCapital(f.name[0]) && provesMail(f, h) })
}

func provesMail(f field, h *header) bool {
	switch {
	case f.is("message-id"), f.is("return-path"):
		return hasPrefix(bytes.TrimSpace(f.value), "<")
	case f.is("received"):
		return bytes.Contains(f.value, []byte("by ")) && bytes.ContainsRune(f.value, ';')
	case f.is("content-type"):
		kind := mediaType(f.value)
		return hasPrefixFold(kind, "multipart/") || hasPrefixFold(kind, "message/") ||
			hasPrefixFold(kind, "text/") || h.get(mimeVersionField) != nil
	case f.is("newsgroups"):
		return h.get(fromField) != nil
	case f.is("from"):
		addressed := bytes.ContainsRune(f.value, '@') || bytes.Contains(f.value, []byte(" at "))
		return addressed && (h.either(subjectField, dateField) != nil || h.get(toField) != nil)
	}
	return false
}
