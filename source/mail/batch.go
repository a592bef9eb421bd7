package mail

import (
	"bytes"

	"wordburst/source"
)

// lookahead is the most that is read to tell whether a line is a separator.
const lookahead = 2 << 10

// A batch is a format in which a separator line comes before each message.
type batch struct {
	name        string
	mark        string // how a separator starts
	escapesFrom bool
	isSeparator func(line, nextLine []byte) bool
	declaredEnd func(record []byte) int // by the record's own account, or 0
}

func (b *batch) Name() string { return b.name }

func (b *batch) Sniff(head []byte) bool {
	head = trimStart(head)
	found, _ := b.separatorAt(head, true)
	_, message := cutLine(head)
	return found && hasKnownField(message)
}

func (b *batch) NewParser(options source.Options) source.Parser {
	return newParser(options, b)
}

// Cut ends a record at the next separator, unless the record declares a greater
// length that proves right. Lengths are often wrong, so none is taken on trust.
func (b *batch) Cut(data []byte, atEOF bool) int {
	end := b.nextSeparator(data, atEOF)
	if end == 0 || !hasPrefix(data, b.mark) {
		return end
	}
	declared := b.declaredEnd(data[:end])
	if declared <= end || declared > source.MaxPost-2*lookahead {
		return end
	}
	switch next, known := b.boundaryAfter(data, declared, atEOF); {
	case !known:
		return 0
	case next > 0:
		return next
	}
	return end
}

// nextSeparator returns where the second record starts, or 0 if that is not yet known.
func (b *batch) nextSeparator(data []byte, atEOF bool) int {
	for i := indexMark(data, 1, b.mark); i >= 0; i = indexMark(data, i+1, b.mark) {
		if data[i-1] != '\n' {
			continue
		}
		if found, known := b.separatorAt(data[i:], atEOF); !known {
			return 0
		} else if found {
			return i
		}
	}
	if atEOF {
		return len(data)
	}
	return 0
}

// boundaryAfter returns the place of the separator or end of file that only
// line ends part from offset, or 0 if there is none.
func (b *batch) boundaryAfter(data []byte, offset int, atEOF bool) (next int, known bool) {
	if offset > len(data) {
		return 0, atEOF
	}
	window := data[offset:min(offset+lookahead, len(data))]
	next = offset + len(window) - len(bytes.TrimLeft(window, "\r\n"))
	found, known := b.separatorAt(data[next:], atEOF)
	if next == len(data) || found && data[next-1] == '\n' {
		return next, known
	}
	return 0, known
}

// separatorAt reports whether data starts with a separator, and whether there
// is enough data to know.
func (b *batch) separatorAt(data []byte, atEOF bool) (found, known bool) {
	line, rest := cutLine(data[:min(len(data), lookahead)])
	nextLine, rest := cutLine(rest)
	known = atEOF || len(rest) > 0 || len(data) >= lookahead
	return hasPrefix(line, b.mark) && b.isSeparator(line, nextLine), known
}
