package rows

import (
	"bytes"
	"regexp"

	"github.com/tidwall/gjson"

	"wordburst/source"
)

// maxDepth bounds the nesting of a record, which gjson checks by recursion.
const maxDepth = 10_000

// trim removes white space, and the byte-order mark that joining files leaves.
func trim(record []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(bytes.TrimSpace(record), []byte("\ufeff")))
}

// checkObject returns line as a valid JSON object, or why it is none.
func checkObject(line []byte) ([]byte, source.Reason) {
	switch {
	case !bytes.HasPrefix(line, []byte("{")):
		return nil, source.Malformed
	case tooDeep(line):
		return nil, source.TooDeep
	case gjson.ValidBytes(line):
		return line, ""
	}
	line = withoutNaN(line)
	if gjson.ValidBytes(line) {
		return line, ""
	}
	return nil, source.Malformed
}

func tooDeep(line []byte) bool {
	if len(line) <= maxDepth || bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) <= maxDepth {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(line) && depth <= maxDepth; i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == '[' || c == '{'):
			depth++
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return depth > maxDepth
}

var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// withoutNaN writes null for the non-numbers that Python puts in JSON.
func withoutNaN(line []byte) []byte {
	if !bytes.Contains(line, []byte("NaN")) && !bytes.Contains(line, []byte("Infinity")) {
		return line
	}
	return stringOrNaN.ReplaceAllFunc(line, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte(null)
	})
}
