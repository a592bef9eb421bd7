package rows

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"wordburst/source"
)

// JSONLines has a post on each line: of wordburst's own schema, Reddit's, ConvoKit's or a known export's.
var JSONLines source.Format = lines{}

type lines struct{}

func (lines) Name() string { return "jsonl" }

func (lines) Sniff(head []byte) bool {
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
func (lines) Cut(data []byte, atEOF bool) int {
	end := bytes.IndexByte(data, '\n') + 1
	if end == 0 && atEOF {
		return len(data)
	}
	return end
}

func (lines) NewParser(options source.Options) source.Parser {
	return newParser(lines{}, layout{}, options)
}

func (lines) split(record []byte, into *row) (bool, source.Reason) {
	line := trim(record)
	if len(line) == 0 {
		return false, ""
	}
	line, fault := checkObject(line)
	into.readObject(value(view(line)))
	return true, fault
}
