package mail

import (
	"bytes"

	"wordburst/source"
)

// MaxHeader is the size in bytes past which the header of a message or part makes it too large.
const MaxHeader = 4 << 20

// A field points into its message. The value is still folded and encoded.
type field struct{ name, value []byte }

func (f *field) is(name string) bool { return equalFold(f.name, name) }

// A header is the fields of a message or part, in order.
type header struct {
	fields []field
	// firsts spares searches. It holds 1 + the place of the first field with each name, or 0.
	firsts   [nameCount]int32
	tooLarge bool
}

func (h *header) reset() { *h = header{fields: h.fields[:0]} }

// fault returns why the header is not a post's, or "".
func (h *header) fault() source.Reason {
	if h.tooLarge {
		return source.TooLarge
	} else if len(h.fields) == 0 {
		return source.Malformed
	}
	return ""
}

func (h *header) add(spelling, value []byte) {
	h.fields = append(h.fields, field{spelling, value})
	if first := &h.firsts[nameOf(spelling)]; *first == 0 {
		*first = int32(len(h.fields))
	}
}

func (h *header) has(n name) bool { return h.firsts[n] != 0 }

// get returns the first value under a name that is not blank, or nil.
func (h *header) get(n name) []byte {
	if !h.has(n) {
		return nil
	}
	return h.firstFilled(n)
}

func (h *header) firstFilled(n name) []byte {
	fields := h.fields[h.firsts[n]-1:]
	for i := range fields {
		later := &fields[i]
		if value := bytes.TrimSpace(later.value); len(value) > 0 && (i == 0 || nameOf(later.name) == n) {
			return value
		}
	}
	return nil
}

// either is [header.get] for the first of two names that has a value.
func (h *header) either(n, other name) []byte {
	if value := h.get(n); value != nil {
		return value
	}
	return h.get(other)
}

// read overwrites h with the fields of a message, and returns its body.
// It refuses no line: one that is no field is either skipped or starts the body.
func (h *header) read(message []byte) (body []byte) {
	h.reset()
	valueStart := 0
	for start := 0; start <= MaxHeader; {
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
	h.reset()
	h.tooLarge = true
	return nil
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

func isKnownField(spelling []byte) bool {
	return hasPrefixFold(spelling, "x-") || len(spelling) > 0 && nameOf(spelling).isTelling()
}
