package files

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"time"

	"wordburst/internal/source/unpack"
	"wordburst/source"
	"wordburst/source/text"
)

const (
	// settleTime is how long a writer must pause before a mail message that looks whole is taken to be.
	settleTime = 2 * time.Second
	// giveUpTime is the same for a mailbox whose last message lacks the blank line that should end it.
	giveUpTime = time.Minute
	// forever is the quiet of input that is known to be complete.
	forever = time.Duration(1<<63 - 1)
)

var errUndecided = errors.New("too little is written to tell the format")

// opensPost matches what may be the half-written start of a file of posts.
var opensPost = regexp.MustCompile(`^(\x{FEFF})?\s*(From |#! |\{|[\w-]+:|.*$)`)

// growingFormat recognises input that is still being written, and has been quiet for a while.
func (o *Options) growingFormat(f *File, head []byte, quiet time.Duration) (source.Format, error) {
	_, wide := text.ByteOrderMark(head)
	switch {
	case isPacked(head) || f.Kind == Summary:
		return nil, errors.New("compressed files, containers and summaries cannot be followed: unpack it, or pipe its content in")
	case wide != nil || f.Format == nil && !o.Force && bytes.IndexByte(head, 0) >= 0:
		return nil, errors.New("binary files and UTF-16 cannot be followed: convert it to UTF-8")
	case f.foreign != "":
		return nil, errors.New(f.foreign)
	case f.ours:
		return nil, errors.New("it is wordburst's own output")
	case f.empty:
		return nil, errUndecided
	case f.Format != nil:
		return f.Format, nil
	case f.decoder != nil:
		return nil, errors.New(f.decoder.Title + ", which must be read whole: save it to a file or folder; if each line is a post, add --input-format text")
	case o.Force || len(head) == source.HeadSize || quiet >= giveUpTime || !opensPost.Match(head):
		return text.Lines, nil
	case quiet >= settleTime && bytes.Count(head, []byte("\n")) > 0 && !bytes.HasPrefix(head, []byte("From ")):
		return text.Lines, nil
	}
	return nil, errUndecided
}

func isPacked(head []byte) bool {
	return isZip(head) || isTar(head) || unpack.Recognise(head) != nil
}

// formatNamed returns nil for one that a decoder made.
func (o *Options) formatNamed(name string) source.Format {
	for _, format := range append(slices.Clip(o.formats()), text.Lines) {
		if format.Name() == name {
			return format
		}
	}
	return nil
}

// isByLine reports whether a line's end is a record's.
func isByLine(format source.Format) bool { return format.Cut([]byte("\n"), false) > 0 }

// singleFormat names the format whose files hold just one post.
const singleFormat = "mail"

// patienceFor returns how long the writer must be quiet before the last record, which
// no separator has ended, is taken to be whole.
func patienceFor(format source.Format, last []byte) time.Duration {
	switch {
	case isByLine(format):
		return forever
	case format.Name() == singleFormat, bytes.HasSuffix(last, []byte("\n\n")), bytes.HasSuffix(last, []byte("\n\r\n")):
		return settleTime
	case bytes.HasSuffix(last, []byte("\n")):
		return giveUpTime
	}
	return forever
}

// take cuts the whole records from data, which starts at the cursor, and returns the
// rest. quiet is how long ago the input last grew, or 0 if data is not all of it.
func (c *cursor) take(data []byte, quiet time.Duration) (arrivals []source.Arrival, rest []byte) {
	var batch source.Batch
	c.atEOF = false
	rest = c.cut(&batch, data)
	if quiet >= patienceFor(c.file.Format, rest) {
		c.atEOF = true
		rest = c.cut(&batch, rest)
	}
	now := time.Now().UnixMilli()
	for _, record := range batch.Records {
		arrivals = append(arrivals, source.Arrival{Record: record, Value: record.Data, Plain: record.Format == text.Lines, Received: now})
	}
	return arrivals, rest
}
