package mail

import (
	"bytes"
	"mime"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

// mediaType returns what comes before a field's parameters, less any comment.
func mediaType(value []byte) []byte {
	value = value[beforeType.Span(value):]
	if hasPrefix(value, "(") {
		_, value, _ = bytes.Cut(value, []byte(")"))
		value = value[beforeType.Span(value):]
	}
	if end := seek.Byte(value, '('); end >= 0 {
		value = value[:end]
	}
	return token(value)
}

var beforeType = ascii.SetOf(" \t\r\n\"")

// parameter returns the value of the parameter with a lower-case name, or nil.
// [mime.ParseMediaType] allocates, and gives up on many real headers, so it
// serves only for the split values of RFC 2231.
func parameter(value []byte, name string) []byte {
	for rest := value; ; {
		equals := seek.Byte(rest, '=')
		if equals < 0 {
			return splitParameter(value, name)
		}
		before, after := bytes.TrimSpace(rest[:equals]), rest[equals+1:]
		if start := len(before) - len(name); start >= 0 && equalFold(before[start:], name) &&
			(start == 0 || endsToken(before[start-1])) {
			return unquote(bytes.TrimSpace(after))
		}
		rest = after
	}
}

func splitParameter(value []byte, name string) []byte {
	if seek.Byte(value, '*') < 0 {
		return nil
	}
	if _, parameters, _ := mime.ParseMediaType(string(value)); parameters[name] != "" {
		return []byte(parameters[name])
	}
	return nil
}

func unquote(text []byte) []byte {
	if !hasPrefix(text, `"`) {
		return token(text)
	}
	quoted, _, _ := bytes.Cut(text[1:], []byte(`"`))
	return quoted
}

func token(text []byte) []byte {
	for i, c := range text {
		if endsToken(c) {
			return text[:i]
		}
	}
	return text
}

func endsToken(c byte) bool { return c <= ' ' || c == ';' || c == '"' || c == '>' }
