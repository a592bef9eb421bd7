package rows

import (
	"bytes"
	"slices"
	"strings"

	"wordburst/source"
)

// A csvSyntax is written here because encoding/csv cannot cut a record from a buffer, for another
// core to parse, and gives up the rest of a file at a stray quote.
type csvSyntax struct {
	delimiter, newline byte
	quotes             bool
	names              []string
}

// A cell is one as it is written, without its quotes.
type cell struct {
	text   []byte
	quoted bool
}

// cutCell returns the first cell of data, and its size with the delimiter or line end. The size is -1
// if more must be read. A quote that is not closed at a cell's end is a plain character.
func (s *csvSyntax) cutCell(data []byte, atEOF bool) (c cell, size int, last bool) {
	start := 0
	if s.quotes && len(data) > 0 && data[0] == '"' {
		end := closingQuote(data[:min(len(data), source.MaxPost)])
		after := bytes.TrimPrefix(data[end+1:], []byte("\r"))
		switch {
		case !atEOF && (end < 0 && len(data) < source.MaxPost || len(after) == 0):
			return c, -1, false
		case end > 0 && (len(after) == 0 || after[0] == '\n' || data[end+1] == s.newline || data[end+1] == s.delimiter):
			c, start = cell{data[1:end], true}, end+1
		}
	}
	end := start
	for end < len(data) && data[end] != s.delimiter && data[end] != s.newline {
		end++
	}
	if end == len(data) && !atEOF {
		return c, -1, false
	} else if !c.quoted {
		c.text = bytes.TrimSuffix(data[:end], []byte("\r"))
	}
	return c, min(end+1, len(data)), end == len(data) || data[end] == s.newline
}

// closingQuote returns the index of the first quote after the opening one that is not doubled, or -1.
func closingQuote(data []byte) int {
	for at := 1; ; at += 2 {
		i := bytes.IndexByte(data[at:], '"')
		if i < 0 {
			return -1
		}
		at += i
		if at+1 == len(data) || data[at+1] != '"' {
			return at
		}
	}
}

func (s *csvSyntax) Cut(data []byte, atEOF bool) int {
	line := bytes.IndexByte(data, s.newline) + 1
	if line > 0 && bytes.IndexByte(data[:line], '"') < 0 {
		return line
	}
	for at := 0; ; {
		_, size, last := s.cutCell(data[at:], atEOF)
		if size < 0 {
			return 0
		}
		at += size
		if last {
			return at
		}
	}
}

// cells yields those of a whole record.
func (s *csvSyntax) cells(record []byte, yield func(cell)) {
	for {
		c, size, last := s.cutCell(record, true)
		yield(c)
		if last {
			return
		}
		record = record[size:]
	}
}

func (s *csvSyntax) split(record []byte, into *row) (bool, source.Reason) {
	var count, filled, named, extra int
	s.cells(record, func(c cell) {
		text := bytes.TrimSpace(c.text)
		filled += min(len(text), 1)
		if count >= len(s.names) {
			extra += len(text)
			return
		} else if strings.TrimPrefix(view(text), "\ufeff") == s.names[count] {
			named++
		}
		into.add(s.names[count], c.value(into))
		count++
	})
	switch {
	case filled == 0, named == len(s.names) && !isDigits(s.names[0]): // joining files repeats the header
		return false, ""
	case extra > 0:
		return true, source.Malformed
	}
	return true, ""
}

// missing is what R, databases, pandas and spreadsheets write for no value.
var missing = []string{"NA", "NULL", `\N`, "NaN", "#N/A"}

func (c cell) value(in *row) value {
	text := view(c.text)
	if !c.quoted {
		text = strings.TrimSpace(text)
		if slices.Contains(missing, text) {
			return null
		}
		return in.literal(text)
	}
	grown := in.begin()
	for {
		i := strings.IndexByte(text, '"')
		if i < 0 {
			return in.end(append(grown, text...))
		}
		grown, text = append(grown, text[:i+1]...), text[i+2:]
	}
}
