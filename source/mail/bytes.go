package mail

import (
	"bytes"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

// An arena holds the bytes of one post that are not slices of its record.
// Append to a.bytes and pass the result to keep, with no other use between.
type arena struct{ bytes []byte }

// keep takes over grown and returns what was appended.
func (a *arena) keep(grown []byte) []byte {
	added := grown[len(a.bytes):len(grown):len(grown)]
	a.bytes = grown
	return added
}

// reset reuses the storage, unless one huge post inflated it.
func (a *arena) reset() {
	const most = 4 << 20
	a.bytes = a.bytes[:0]
	if cap(a.bytes) > most {
		a.bytes = nil
	}
}

// indexMark finds mark in data at or after from.
func indexMark(data []byte, from int, mark string) int {
	if i := seek.Index(data[min(from, len(data)):], mark); i >= 0 {
		return from + i
	}
	return -1
}

// cutLine returns the first line without its LF or CRLF, and what follows it.
func cutLine(text []byte) (line, rest []byte) {
	line = text
	if end := seek.Byte(text, '\n'); end >= 0 {
		line, rest = text[:end], text[end+1:]
	}
	if n := len(line); n > 0 && line[n-1] == '\r' {
		line = line[:n-1]
	}
	return line, rest
}

var whiteSpace = ascii.SetOf(" \t\r\n")

// trimStart drops a byte-order mark and blank lines.
func trimStart(text []byte) []byte {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	return text[whiteSpace.Span(text):]
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func hasPrefixFold(text []byte, lower string) bool {
	return len(text) >= len(lower) && equalFold(text[:len(lower)], lower)
}

// equalFold compares ASCII text in any case with a lower-case string.
func equalFold(text []byte, lower string) bool {
	if len(text) != len(lower) {
		return false
	}
	for i, c := range text {
		if toLower[c] != lower[i] {
			return false
		}
	}
	return true
}

var toLower = func() (table [256]byte) {
	for c := range table {
		table[c] = byte(c)
	}
	return [256]byte(ascii.AppendLower(nil, table[:]))
}()

func isCapital(c byte) bool { return 'A' <= c && c <= 'Z' }

func allDigits(text []byte) bool { return ascii.CountDigits(text) == len(text) }
