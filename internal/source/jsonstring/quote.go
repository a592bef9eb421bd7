// Package jsonstring writes and reads the strings of JSON. The libraries allocate for each one, and lose bytes that are not UTF-8.
package jsonstring

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A byte b that is not UTF-8 is written as the lone surrogate strayByte+b, as Python's "surrogateescape" does.
const strayByte = 0xDC00

const (
	escapeLetters = `"\bfnrt`
	escapedBytes  = "\"\\\b\f\n\r\t"
)

// AppendQuoted appends s as a JSON string.
func AppendQuoted(dst, s []byte) []byte {
	dst = append(dst, '"')
	for len(s) > 0 {
		r, size := utf8.DecodeRune(s)
		switch {
		case r == utf8.RuneError && size == 1:
			dst = fmt.Appendf(dst, `\u%04x`, strayByte+int(s[0]))
		case r < ' ' || r == '"' || r == '\\':
			dst = appendEscaped(dst, s[0])
		default:
			dst = append(dst, s[:size]...)
		}
		s = s[size:]
	}
	return append(dst, '"')
}

func appendEscaped(dst []byte, b byte) []byte {
	if i := strings.IndexByte(escapedBytes, b); i >= 0 {
		return append(dst, '\\', escapeLetters[i])
	}
	return fmt.Appendf(dst, `\u%04x`, b)
}
