package rows

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"wordburst/internal/source/pieces"
	"wordburst/source"
)

// A walker turns the rows of a JSON document into JSON Lines. It only counts brackets,
// and leaves checking to the workers, where encoding/json would do it all on one core.
type walker struct {
	in     *bufio.Reader
	offset int64
	rows   string // the key of their lists

	open          []container
	token, key    []byte // the last scalar, and the key of the value to come
	paths         []string
	outside       []value // for each of those paths, its latest value
	inMemberValue bool
}

type container struct {
	key    string
	isList bool
}

func walkJSON(doc *source.Document, key string, paths []string) io.Reader {
	w := &walker{in: bufio.NewReaderSize(doc, 64<<10), rows: strings.Clone(key)}
	w.paths = slices.DeleteFunc(paths, func(path string) bool { return !isOutside(path) })
	w.outside = make([]value, len(w.paths))
	if i, folder := slices.Index(w.paths, folderPath), filepath.Base(filepath.Dir(doc.Name)); i >= 0 && folder != "." {
		w.outside[i] = quoted(folder)
	}
	return pieces.Reader(w.next)
}

func quoted(text string) value {
	encoded, _ := json.Marshal(text) // a string cannot fail
	return value(encoded)
}

// next appends a row.
func (w *walker) next(dst []byte) ([]byte, error) {
	for {
		c, err := w.in.ReadByte()
		w.offset++
		switch {
		case errors.Is(err, io.EOF) && len(w.open) == 0:
			return dst, io.EOF
		case err != nil:
		case c == '{' && w.atRow():
			return w.appendRow(dst)
		case c == '{' || c == '[':
			err = w.enter(c == '[')
		case c == '}' || c == ']':
			w.open, w.inMemberValue = w.open[:max(0, len(w.open)-1)], false
		case c == ':':
			w.key, w.token, w.inMemberValue = w.token, w.key[:0], true
		case c == ',':
			w.token, w.inMemberValue = w.token[:0], false
		case c == '"':
			const longest = 4 << 10
			w.token, err = w.appendValue(append(w.token[:0], c), &depth{quoted: true}, longest)
			w.remember()
		case c > ' ' && len(w.token) < 64:
			w.token = append(w.token, c)
			w.remember()
		}
		if err != nil {
			return dst, w.explain(err)
		}
	}
}

func (w *walker) explain(err error) error {
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("the JSON is truncated, or lacks a quote or bracket, before byte %d: fetch or export it again", w.offset)
	}
	return err
}

func (w *walker) atRow() bool {
	if len(w.open) == 0 {
		return w.rows == ""
	}
	return w.open[len(w.open)-1] == container{w.rows, true}
}

func (w *walker) enter(isList bool) error {
	if len(w.open) == maxDepth {
		return fmt.Errorf("the JSON is nested more than %d deep at byte %d", maxDepth, w.offset)
	}
	c := container{isList: isList}
	if w.inMemberValue {
		c.key = value(w.key).name()
	} else if len(w.open) > 0 && isList {
		c.key = w.open[len(w.open)-1].key
	}
	w.open, w.inMemberValue = append(w.open, c), false
	return nil
}

// remember keeps a scalar whose path ends as one that the rows are to be given.
func (w *walker) remember() {
	if !w.inMemberValue || len(w.paths) == 0 {
		return
	}
	for i, path := range w.paths {
		key, open := value(w.key).name(), w.open
		rest, found := strings.CutSuffix(path, key)
		for found && rest != wrapperPrefix && len(open) > 0 {
			rest, found = strings.CutSuffix(rest, open[len(open)-1].key+".")
			open = open[:len(open)-1]
		}
		if found && rest == wrapperPrefix && json.Valid(w.token) {
			w.outside[i] = value(w.token)
		}
	}
}

func (w *walker) appendRow(dst []byte) ([]byte, error) {
	dst = append(dst, '{')
	for i, v := range w.outside {
		if v != "" {
			dst = append(append(append(append(append(dst, '"'), w.paths[i]...), `":`...), v...), ',')
		}
	}
	dst, err := w.appendValue(dst, &depth{brackets: 1}, source.MaxPost+1)
	if err != nil {
		return nil, w.explain(err)
	}
	for rest := dst; ; {
		i := bytes.IndexByte(rest, '\n')
		if i < 0 {
			return append(dst, '\n'), nil
		}
		rest[i], rest = ' ', rest[i+1:]
	}
}

// appendValue reads to the end of a value that has begun, and keeps no more than limit bytes.
func (w *walker) appendValue(dst []byte, d *depth, limit int) ([]byte, error) {
	for !d.isClosed() {
		if _, err := w.in.Peek(1); err != nil {
			return dst, err
		}
		window, _ := w.in.Peek(w.in.Buffered())
		n := d.scan(window)
		dst = append(dst, window[:min(n, limit-len(dst))]...)
		w.offset += int64(n)
		_, _ = w.in.Discard(n)
	}
	return dst, nil
}

// A depth is a place within a value.
type depth struct {
	brackets        int
	quoted, escaped bool
}

func (d *depth) isClosed() bool { return d.brackets == 0 && !d.quoted }

// scan returns how much of data belongs to the value.
func (d *depth) scan(data []byte) (n int) {
	for ; n < len(data) && !d.isClosed(); n++ {
		switch c := data[n]; {
		case d.escaped:
			d.escaped = false
		case d.quoted:
			text, _, closed := bytes.Cut(data[n:], []byte(`"`))
			escapes := (len(text)-len(bytes.TrimRight(text, `\`)))%2 == 1
			if !closed {
				d.escaped = escapes
				return len(data)
			}
			d.quoted, n = escapes, n+len(text)
		case c == '"':
			d.quoted = true
		case c == '{' || c == '[':
			d.brackets++
		case c == '}' || c == ']':
			d.brackets--
		}
	}
	return n
}
