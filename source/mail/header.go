package mail

import (
	"bytes"
	"slices"
)

// A field points into its message. The value is still folded and encoded.
type field struct{ name, value []byte }

func (f field) is(name string) bool { return equalFold(f.name, name) }

type header []field

// get returns the first value under the first of the lower-case names that has one, or nil.
func (h header) get(names ...string) []byte {
	for _, name := range names {
		for i := range h {
			if !equalFold(h[i].name, name) {
				continue
			}
			if value := bytes.TrimSpace(h[i].value); len(value) > 0 {
				return value
			}
		}
	}
	return nil
}

// splitHeader parts a message into its fields, stored in h, and its body.
// It refuses nothing: a line that is no field is either skipped or starts the body.
func splitHeader(h header, message []byte) (_ header, body []byte) {
	h = h[:0]
	valueStart := 0
	for start := 0; ; {
		line, rest := cutLine(message[start:])
		if len(line) == 0 {
			return h, rest
		}
		end := start + len(line)
		switch name, value := cutField(line); {
		case name != nil:
			h, valueStart = append(h, field{name, value}), end-len(value)
		case len(h) > 0 && continues(h[len(h)-1], line):
			h[len(h)-1].value = message[valueStart:end]
		case !hasKnownField(rest) && (len(h) == 0 || !startsBody(rest)):
			return h, message[start:]
		}
		start = len(message) - len(rest)
	}
}

// cutField returns a nil name for a line that does not start a field.
func cutField(line []byte) (name, value []byte) {
	for i, c := range line {
		if c == ':' && i > 0 {
			return line[:i], line[i+1:]
		} else if c <= ' ' || c > '~' || c == ':' {
			break
		}
	}
	return nil, nil
}

// continues allows for software that wraps a field without indenting it.
func continues(f field, line []byte) bool {
	return line[0] == ' ' || line[0] == '\t' || line[0] == '<' && f.is("references") ||
		bytes.HasSuffix(f.value, []byte(";"))
}

// startsBody reports whether text is a blank line with something after it.
func startsBody(text []byte) bool {
	line, rest := cutLine(text)
	return len(line) == 0 && len(bytes.TrimSpace(rest)) > 0
}

// hasKnownField looks for a field of mail in the next few lines of a paragraph.
func hasKnownField(text []byte) bool {
	const mostLines = 32
	for range mostLines {
		line, rest := cutLine(text)
		if name, _ := cutField(line); len(line) == 0 || isKnownField(name) {
			return len(line) > 0
		}
		text = rest
	}
	return false
}

var knownFields = []string{
	"from", "to", "cc", "date", "subject", "sender", "reply-to", "message-id", "references", "in-reply-to",
	"received", "return-path", "delivered-to", "status", "mime-version", "content-type", "content-length",
	"content-transfer-encoding", "path", "newsgroups", "xref", "organization", "lines", "relay-version",
}

func isKnownField(name []byte) bool {
	return hasPrefixFold(name, "x-") ||
		slices.ContainsFunc(knownFields, func(known string) bool { return equalFold(name, known) })
}
