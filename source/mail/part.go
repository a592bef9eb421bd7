package mail

import (
	"bytes"
	"slices"

	"wordburst/internal/seek"
	"wordburst/internal/source/htmltext"
	"wordburst/source"
)

// MaxDepth is how deeply multiparts may nest. A message past it is dropped as too deep.
const MaxDepth = 32

// A text is what a reader would see of a MIME part, in UTF-8.
type text struct {
	bytes []byte
	kind  textKind
}

// A textKind says what a text was made from. The first is the most trusted.
type textKind uint8

const (
	plainText textKind = iota
	richText
	otherText
)

func (t text) isBlank() bool { return len(bytes.TrimSpace(t.bytes)) == 0 }

// partText is blank for attachments and enclosed messages, which are not the author's words.
func (p *parser) partText(h *header, body []byte, depth int) text {
	contentType := h.get(contentTypeField)
	switch kind := mediaType(contentType); {
	case hasPrefixFold(kind, "multipart/"):
		return p.multipartText(h, body, depth)
	case equalFold(mediaType(h.get(contentDispositionField)), "attachment"):
		return text{}
	case equalFold(kind, "text/plain"), seek.Byte(kind, '/') < 0 && !equalFold(kind, "x-sun-attachment"):
		return p.plainText(contentType, p.decodeTransfer(h, body))
	case equalFold(kind, "text/html"), equalFold(kind, "text/x-amp-html"), equalFold(kind, "text/watch-html"), equalFold(kind, "text/richtext"):
		return p.htmlText(contentType, p.decodeTransfer(h, body))
	case equalFold(kind, "text/enriched"):
		enriched := p.decode(p.decodeTransfer(h, body), parameter(contentType, "charset"))
		return text{p.keep(appendUnenriched(p.bytes, enriched)), richText}
	case hasPrefixFold(kind, "text/") && !isNamed(h) && !isDataType(kind): // RFC 2046, section 4.1.4
		return text{p.plainText(contentType, p.decodeTransfer(h, body)).bytes, otherText}
	}
	return text{}
}

var dataTypes = []string{"calendar", "vcalendar", "vcard", "directory", "rfc822-headers", "rtf", "xml", "css", "csv", "javascript", "diff", "patch"}

// isDataType reports whether a text type is one that programs read.
func isDataType(kind []byte) bool {
	subtype := kind[len("text/"):]
	if hasPrefixFold(subtype, "x-") {
		subtype = subtype[len("x-"):]
	}
	return slices.ContainsFunc(dataTypes, func(name string) bool { return equalFold(subtype, name) })
}

func (p *parser) plainText(contentType, body []byte) text {
	body = p.decode(body, parameter(contentType, "charset"))
	if equalFold(parameter(contentType, "format"), "flowed") {
		body = p.keep(appendUnflowed(p.bytes, body, equalFold(parameter(contentType, "delsp"), "yes")))
	}
	return text{bytes: body}
}

func (p *parser) htmlText(contentType, page []byte) text {
	const metaWithin = 1024 // as in the HTML standard
	label := parameter(contentType, "charset")
	if label == nil {
		label = parameter(page[:min(len(page), metaWithin)], "charset")
	}
	page = p.decode(page, label)
	return text{p.keep(htmltext.Append(p.bytes, page)), richText}
}

func (p *parser) multipartText(h *header, body []byte, depth int) text {
	if depth == MaxDepth {
		p.excess = source.TooDeep
		return text{}
	}
	contentType := h.get(contentTypeField)
	parts := splitParts(body, parameter(contentType, "boundary"))
	switch kind := mediaType(contentType); {
	case len(parts) > source.MaxItems:
		p.excess = source.TooLarge
		return text{}
	case len(parts) == 0: // an archiver flattened the body and kept the header
		return p.plainText(contentType, body)
	case equalFold(kind, "multipart/digest"):
		p.enclose(parts, depth+1)
		return text{}
	case equalFold(kind, "multipart/alternative"):
		return p.bestAlternative(parts, depth+1)
	}
	return p.joinInline(parts, depth+1)
}

func (p *parser) bestAlternative(parts [][]byte, depth int) (best text) {
	for _, part := range parts {
		h, body := p.splitPart(part, depth)
		if t := p.partText(h, body, depth); t.isBlank() {
			continue
		} else if t.kind == plainText {
			return t
		} else if best.bytes == nil || t.kind <= best.kind {
			best = t
		}
	}
	return best
}

// joinInline takes the first text, and later ones of its kind that are not
// named files: some mailers cut the text wherever a picture goes.
func (p *parser) joinInline(parts [][]byte, depth int) (all text) {
	for _, part := range parts {
		h, body := p.splitPart(part, depth)
		if all.bytes != nil && isNamed(h) {
			continue
		}
		switch t := p.partText(h, body, depth); {
		case t.isBlank():
		case all.bytes == nil:
			all = text{slices.Clip(t.bytes), t.kind}
		case t.kind == all.kind, all.kind == otherText:
			all.bytes = append(append(all.bytes, '\n'), t.bytes...)
		}
	}
	return all
}

func (p *parser) splitPart(part []byte, depth int) (h *header, body []byte) {
	h = &p.headers[depth]
	body = h.read(part)
	if h.tooLarge {
		p.excess = source.TooLarge
	}
	return h, body
}

func isNamed(h *header) bool {
	return parameter(h.get(contentDispositionField), "filename") != nil || parameter(h.get(contentTypeField), "name") != nil
}

// splitParts returns what lies between the boundary lines. The last may be missing.
func splitParts(body, boundary []byte) (parts [][]byte) {
	start := -1
	for rest := body; len(rest) > 0 && len(boundary) > 0 && len(parts) <= source.MaxItems; {
		end := len(body) - len(rest)
		var line []byte
		line, rest = cutLine(rest)
		found, last := isBoundary(line, boundary)
		if found && start >= 0 {
			parts = append(parts, body[start:end])
		}
		if last {
			return parts
		} else if found {
			start = len(body) - len(rest)
		}
	}
	if start >= 0 {
		parts = append(parts, body[start:])
	}
	return parts
}

func isBoundary(line, boundary []byte) (found, last bool) {
	if !hasPrefix(line, "--") || !bytes.HasPrefix(line[2:], boundary) {
		return false, false
	}
	tail := bytes.TrimSpace(line[2+len(boundary):])
	last = string(tail) == "--"
	return last || len(tail) == 0, last
}
