package source

import "golang.org/x/text/encoding"

// A Format is one way of storing posts in a file. Its methods keep no state and
// are safe for concurrent use, so reading can resume at any record.
type Format interface {
	// Name is the format's name in --input-format and in messages.
	Name() string

	// Sniff reports whether a file that starts with head is of this format.
	// head is the first [HeadSize] bytes, or all of a shorter file, after
	// decompression and without a byte-order mark.
	Sniff(head []byte) bool

	// Cut returns the length of the first record of data, with any separator
	// before it and blank lines after it, or 0 if more data must be read to know.
	// With atEOF and some data it never returns 0. The answer must not depend on
	// how much more data follows. While an oversize record is being skipped, data
	// may start in the middle of one. Cut is the serial part of reading: keep it fast.
	Cut(data []byte, atEOF bool) int

	// NewParser is called once for each worker.
	NewParser(Options) Parser
}

// HeadSize is how much of a file [Format.Sniff] is shown.
const HeadSize = 16 << 10

// A Parser turns records into posts, on one goroutine.
type Parser interface {
	// Parse overwrites post with the record's, and leaves the record unchanged.
	// It cannot fail: a bad record becomes a post with Dropped set. It returns
	// false for what is no post at all, such as blank lines or a table's header.
	// It then sets Dropped to [Malformed] if only the start of a file may hold such a record, as with a mailbox's preamble.
	Parse(record []byte, post *Post) bool
}

// Options say how posts are read.
type Options struct {
	// Encoding reads text that names no usable charset. Nil is UTF-8.
	Encoding encoding.Encoding
	// KeepQuotes keeps quoted text, attribution lines and signatures.
	KeepQuotes bool
	// KeepCode leaves in the text what markup says is code.
	KeepCode bool
	// Where drops a post as [NotSelected] unless each field, a mail header or a
	// JSON path, has one of its values, in any case. The field "group" is [Post.Groups].
	Where map[string][]string
	// Fields maps fields of the JSON post schema to the paths that hold them.
	Fields map[string]string
	// Exports are tried on each row before the exports that wordburst knows.
	Exports []Mapping
	// Dates settles dates such as 1/2/2022. Empty leaves that to each file's other dates.
	Dates DateOrder
	// Label names the field or path to report as [Post.Label].
	Label string
}

// A DateOrder says which number of a date comes first.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "day-first"
	MonthFirst DateOrder = "month-first"
)

// Fields lists the fields of the post schema that [source.Options.Fields] may map.
var Fields = []string{"id", "thread", "parent", "parents", "time", "author", "subject", "group", "text"}
