package rows

import (
	"strings"

	"github.com/tidwall/gjson"
)

// members yields the keys and values of an object, or the values of a list.
// gjson would step through each text byte by byte, where this leaps from quote to quote:
// a whole run on Reddit comments takes 1.3 times as long through gjson.
func (v value) members(yield func(string, value) bool) {
	if !v.isObject() && !v.isList() {
		return
	}
	for rest := skipSeparators(v[1:]); rest != "" && rest[0] != '}' && rest[0] != ']'; {
		var key, member value
		if v.isObject() {
			key, rest = rest.cut()
		}
		member, rest = rest.cut()
		if !yield(key.name(), member) {
			return
		}
	}
}

// name decodes a key.
func (v value) name() string {
	if len(v) >= 2 && strings.IndexByte(string(v), '\\') < 0 {
		return string(v[1 : len(v)-1])
	} else if !gjson.Valid(string(v)) { // as in the start of a file, which nothing has checked
		return ""
	}
	return string(v.appendTo(nil))
}

// cut parts the value that v starts with from the next one.
func (v value) cut() (first, rest value) {
	length := v.length()
	return v[:length], skipSeparators(v[length:])
}

func (v value) length() int {
	if v.isString() {
		return v.stringLength()
	} else if v.isObject() || v.isList() {
		return v.nestedLength()
	}
	for i := 1; i < len(v); i++ {
		if isSeparator(v[i]) || v[i] == ']' || v[i] == '}' {
			return i
		}
	}
	return len(v)
}

func (v value) stringLength() int {
	for end := 1; ; {
		quote := strings.IndexByte(string(v[end:]), '"')
		if quote < 0 {
			return len(v)
		}
		before := string(v[end : end+quote])
		backslashes := len(before) - len(strings.TrimRight(before, `\`))
		end += quote + 1
		if backslashes%2 == 0 {
			return end
		}
	}
}

func (v value) nestedLength() int {
	for i, depth := 0, 0; i < len(v); i++ {
		switch v[i] {
		case '"':
			i += v[i:].stringLength() - 1
		case '[', '{':
			depth++
		case ']', '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(v)
}

func isSeparator(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

func skipSeparators(v value) value {
	for v != "" && isSeparator(v[0]) {
		v = v[1:]
	}
	return v
}
