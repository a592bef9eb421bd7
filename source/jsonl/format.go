// Package jsonl reads posts from JSON Lines: wordburst's own schema, Reddit's
// Pushshift dumps, ConvoKit's utterances, and any other through a field mapping.
package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"wordburst/source"
)

// Format is JSON Lines, with a post on each line.
var Format source.Format = format{}

type format struct{}

func (format) Name() string { return "jsonl" }

func (format) Sniff(head []byte) bool {
	line, _, whole := bytes.Cut(trim(head), []byte("\n"))
	if whole || bytes.HasSuffix(head, []byte("\n")) {
		_, fault := checkObject(line)
		return fault == ""
	}
	return beginsObject(line)
}

// beginsObject reports whether line is an object, or one that is cut short.
func beginsObject(line []byte) bool {
	if !bytes.HasPrefix(line, []byte("{")) || !bytes.Contains(line, []byte(`"`)) {
		return false
	}
	decoder := json.NewDecoder(bytes.NewReader(withoutNaN(line)))
	err := decoder.Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF) || err == nil && !decoder.More()
}

// Cut leaves blank lines as records of their own, so that a live stream need not
// wait for the next post to deliver this one.
func (format) Cut(data []byte, atEOF bool) int {
	end := bytes.IndexByte(data, '\n') + 1
	if end == 0 && atEOF {
		return len(data)
	}
	return end
}

func (format) NewParser(options source.Options) source.Parser { return newParser(options) }
