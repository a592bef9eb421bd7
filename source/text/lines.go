package text

import (
	"bytes"

	"wordburst/source"
)

// Lines is plain text as a live feed reads it: each line is a post with no id, time or thread.
var Lines source.Format = lines{}

type lines struct{}

func (lines) Name() string { return "text" }

func (lines) Sniff([]byte) bool { return true }

func (lines) Cut(data []byte, atEOF bool) int {
	if end := bytes.IndexByte(data, '\n') + 1; end > 0 || !atEOF {
		return end
	}
	return len(data)
}

func (lines) NewParser(options source.Options) source.Parser { return &lineParser{options} }

type lineParser struct{ options source.Options }

func (l *lineParser) Parse(record []byte, post *source.Post) bool {
	post.Reset()
	var err error
	post.Text, post.Unthreaded = record, true
	if l.options.Encoding != nil {
		post.Text, err = l.options.Encoding.NewDecoder().Bytes(record)
	}
	if err != nil || bytes.IndexByte(record, 0) >= 0 {
		post.Dropped = source.Malformed
	} else if len(l.options.Where) > 0 { // it has no field to match
		post.Dropped = source.NotSelected
	}
	return len(bytes.TrimSpace(record)) > 0
}
