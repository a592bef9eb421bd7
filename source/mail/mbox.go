package mail

import (
	"bytes"
	"strconv"
	"strings"

	"wordburst/internal/seek"
)

const fromMark = "From "

// isFromLine tells a separator from a sentence. A blank line before it proves
// nothing either way, so it goes by the line's shape and the header after it.
func isFromLine(line, nextLine []byte) bool {
	name, _ := cutField(nextLine)
	if fromLineDate(line) != nil {
		return name != nil || hasPrefix(nextLine, ">"+fromMark)
	}
	// Thunderbird may write only "-", and the Internet Archive a signed number.
	sender := bytes.TrimSpace(line[len(fromMark):])
	return len(sender) > 0 && allDigits(bytes.TrimLeft(sender, "+-")) && isKnownField(name)
}

// fromLineDate returns the date that ends a "From " line, or nil. It reads
// backwards, because the sender may hold spaces.
func fromLineDate(line []byte) []byte {
	const mostWords = 10 // with a zone and UUCP's "remote from host"
	line = bytes.TrimSpace(line)
	for end, words := len(line), 0; end > 0 && words < mostWords; words++ {
		space := bytes.LastIndexByte(line[:end], ' ')
		if date := line[space+1:]; isWeekday(line[space+1 : end]) {
			if seek.Byte(date, ':') < 0 || strings.IndexByte(":.,", date[len(date)-1]) >= 0 {
				return nil
			}
			return date
		}
		end = space
	}
	return nil
}

func isWeekday(word []byte) bool {
	if len(word) == 4 && word[3] == ',' {
		word = word[:3]
	}
	switch string(word) {
	case "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun":
		return true
	}
	return false
}

func contentLengthEnd(record []byte) int {
	const name = "content-length:"
	if end := seek.Index(record, "\n\n"); end >= 0 && seek.Index(record[:end], "-L") < 0 && seek.Index(record[:end], "-l") < 0 {
		return 0 // without a look at each line
	}
	length := 0
	for line, rest := cutLine(record); len(line) > 0; {
		line, rest = cutLine(rest)
		if len(line) == 0 && length > 0 {
			return len(record) - len(rest) + length
		} else if hasPrefixFold(line, name) {
			length = parseLength(line[len(name):])
		}
	}
	return 0
}

// parseLength returns 0 for what is no length.
func parseLength(text []byte) int {
	length, err := strconv.ParseUint(string(bytes.TrimSpace(text)), 10, 30)
	if err != nil {
		return 0
	}
	return int(length)
}

// unescapeFrom takes one ">" from each line like ">From " or ">>From ".
func (a *arena) unescapeFrom(body []byte) []byte {
	text, copied := a.bytes, 0
	for i := indexMark(body, 1, fromMark); i >= 0; i = indexMark(body, i+1, fromMark) {
		start := len(bytes.TrimRight(body[:i], ">"))
		if start < i && (start == 0 || body[start-1] == '\n') {
			text, copied = append(text, body[copied:i-1]...), i
		}
	}
	if copied == 0 {
		return body
	}
	return a.keep(append(text, body[copied:]...))
}

// isExpunged reports whether Thunderbird has deleted a message that is still in its file.
func isExpunged(h *header) bool {
	const expunged = 0x0008
	status := h.get(xMozillaStatusField)
	if status == nil {
		return false
	}
	flags, err := strconv.ParseUint(string(status), 16, 16)
	return err == nil && flags&expunged != 0
}
