package rows

import (
	"strings"
	"unsafe"

	"wordburst/internal/source/jsonstring"

	"github.com/tidwall/gjson"
)

// A value is valid JSON as it is written, a literal, or empty for a key that is absent.
// Most values are never looked at, so they are decoded only on demand.
type value string

const null value = "null"

// literalMark comes before a table's cell, which is its own text.
const literalMark = 0

func (v value) isLiteral() bool { return v != "" && v[0] == literalMark }
func (v value) isText() bool    { return v.isString() || v.isLiteral() }

// isBlank reports whether v is absent, null or empty.
func (v value) isBlank() bool { return v == "" || v == null || v == `""` || v == "\x00" }

func (v value) isTrue() bool {
	return v == "true" || v.isLiteral() && strings.EqualFold(string(v[1:]), "true")
}

func (v value) isString() bool { return v != "" && v[0] == '"' }
func (v value) isList() bool   { return v != "" && v[0] == '[' }
func (v value) isObject() bool { return v != "" && v[0] == '{' }
func (v value) isScalar() bool { return v != "" && !v.isList() && !v.isObject() }

func (v value) at(path string) value { return value(gjson.Get(string(v), path).Raw) }

// items yields the values of a list, or else v itself.
func (v value) items(yield func(value) bool) {
	if v.isList() {
		v.members(func(_ string, item value) bool { return yield(item) })
	} else if v != "" {
		yield(v)
	}
}

// appendTo appends the text of a string, number or truth value.
func (v value) appendTo(dst []byte) []byte {
	switch {
	case v.isString():
		return jsonstring.AppendUnescaped(dst, string(v[1:len(v)-1]))
	case v.isLiteral() && !isWholeFloat(string(v[1:])):
		return append(dst, v[1:]...)
	case v.isLiteral():
		return append(dst, v[1:len(v)-len(".0")]...)
	case v.isScalar() && v != null:
		// pandas writes the ids of a column with gaps as 12.0.
		return append(dst, strings.TrimSuffix(string(v), ".0")...)
	}
	return dst
}

func isWholeFloat(text string) bool {
	whole, found := strings.CutSuffix(text, ".0")
	return found && isDigits(strings.TrimPrefix(whole, "-"))
}

// view shows b as a string without a copy. The string must not outlive the record.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
