// Package rows reads posts from whatever has one in each row: JSON in all its forms, CSV, Parquet,
// XML and WhatsApp's text. A syntax splits a record into named values, and one parser makes a post of those.
package rows

import (
	"fmt"

	"wordburst/source"
)

// A syntax is one way to write rows. It keeps no state.
type syntax interface {
	// Cut is as in [source.Format].
	Cut(data []byte, atEOF bool) int
	// split fills an empty row from a record, which may be no row at all, or a bad one.
	split(record []byte, into *row) (isRow bool, fault source.Reason)
}

// A layout is what was learnt from the start of one file.
type layout struct {
	paths  map[string]string // of the fields that have other names there
	markup source.Markup
	clock  clock
}

func (l layout) isDefault() bool { return len(l.paths) == 0 && l.markup == "" && l.clock == anyTime }

// A format reads the rows of the files that have one syntax and layout.
type format struct {
	syntax
	name   string
	layout layout
}

func newFormat(s syntax, l layout) *format { return &format{s, fmt.Sprintf("%#v %#v", s, l), l} }

func (f *format) Name() string { return f.name }

// Sniff takes nothing, as only a decoder can know a file's layout.
func (*format) Sniff([]byte) bool { return false }

func (f *format) NewParser(options source.Options) source.Parser {
	return newParser(f.syntax, f.layout, options)
}

// rowsOf returns the good rows in the start of a file.
func rowsOf(s syntax, head []byte, whole bool) (rows []*row) {
	for len(head) > 0 && len(rows) < mostSampled {
		n, r := s.Cut(head, whole), new(row)
		if n == 0 {
			break
		} else if isRow, fault := s.split(head[:n], r); isRow && fault == "" {
			rows = append(rows, r)
		}
		head = head[n:]
	}
	return rows
}

// fromHead shows attempt ever more of a document, until it is sure of its answer.
func fromHead(doc *source.Document, attempt func(head []byte, whole bool) (d source.Decoded, sure bool, err error)) (source.Decoded, error) {
	for size := firstSample; ; size *= 16 {
		head, whole := doc.Head(size)
		decoded, sure, err := attempt(head, whole)
		if sure && err == nil || whole || size >= lastSample {
			return decoded, err
		}
	}
}

const (
	firstSample = 32 << 10
	lastSample  = 8 << 20
	mostSampled = 50_000 // rows
)
