package mail

import (
	"bytes"
	"math"
	"slices"
)

// A field points into its message. The value is still folded and encoded.
type field struct{ name, value []byte }

func (f *field) is(name string) bool { return equalFold(f.name, name) }

// A header is the fields of a message or part, in order.
type header struct {
	fields []field
	// firsts spares most searches. For each slot of names it holds 1 + a place at
	// or before the first such field, or 0 if there is none.
	firsts [64]uint8
}

func slotOf[Text string | []byte](name Text) uint {
	return (uint(len(name))*5 + uint(name[0]|0x20)*3 + uint(name[len(name)-1]|0x20)) % 64
}

func (h *header) reset() { *h = header{fields: h.fields[:0]} }

func (h *header) add(name, value []byte) {
	h.fields = append(h.fields, field{name, value})
	if first := &h.firsts[slotOf(name)]; *first == 0 {
		*first = uint8(min(len(h.fields), math.MaxUint8))
	}
}

// get returns the first value under the first of the lower-case names that has one, or nil.
func (h *header) get(names ...string) []byte {
	for _, name := range names {
		for i := int(h.firsts[slotOf(name)]) - 1; 0 <= i && i < len(h.fields); i++ {
			if !equalFold(h.fields[i].name, name) {
				continue
			}
			if value := bytes.TrimSpace(h.fields[i].value); len(value) > 0 {
				return value
			}
		}
	}
	return nil
}

// read overwrites h with the fields of a message, and returns its body.
// It refuses nothing: a line that is no field is either skipped or starts the body.
func (h *header) read(message []byte) (body []byte) {
	h.reset()
	valueStart := 0
	for start := 0; ; {
		line, rest := cutLine(message[start:])
		if len(line) == 0 {
			return rest
		}
		end, last := start+len(line), len(h.fields)-1
		switch name, value := cutField(line); {
		case name != nil:
			h.add(name, value)
			valueStart = end - len(value)
		case last >= 0 && continues(h.fields[last], line):
			h.fields[last].value = message[valueStart:end]
		case !hasKnownField(rest) && (last < 0 || !startsBody(rest)):
			return message[start:]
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
