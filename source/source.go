package source

import (
	"context"
	"fmt"
)

// A Source yields running text or stored posts, in order. It leaves parsing to
// the pipeline's workers.
type Source interface {
	// HasPosts reports whether the records are posts rather than running text.
	HasPosts() bool

	// Next overwrites batch with one or more records. It is called by one
	// goroutine at a time, and returns io.EOF after the last record. Any other
	// error ends the run, and should name the input, the offset and the way out.
	Next(ctx context.Context, batch *Batch) error
}

// A Batch is about one cache's worth of records. The caller reuses it.
type Batch struct {
	Records []Record
	Buffer  []byte // storage for the records' data, for the source to manage
}

// A Record is one stored post, or a stretch of running text.
type Record struct {
	File   string
	Offset int64 // in the file, after decompression
	Data   []byte

	// Format parses a post. It is nil for text, which is UTF-8 but not yet checked.
	Format Format
	// Unfinished marks text whose last word may go on in the next record.
	Unfinished bool
	// Tokenised marks text that has one word on each line, to be counted as it stands.
	Tokenised bool
	// Recoded marks data that is not the file's own bytes, so that Offset is into what was decoded.
	Recoded bool
	// TooLarge marks a post past [MaxPost]. It has no data.
	TooLarge bool
}

// A DecodeError reports text that is not in the encoding it was read as.
type DecodeError struct {
	Encoding string
	Offset   int64
}

func (e *DecodeError) Error() string {
	return fmt.Sprintf("not valid %s at byte %d: name the encoding with --encoding (latin1, say), or drop the damaged words with --lossy",
		e.Encoding, e.Offset)
}
