package files

import (
	"errors"
	"io"
)

// Text compresses about four times, and logs some dozens of times.
const maxExpansion = 500

// freeExpansion is how far any file may expand.
var freeExpansion int64 = 2 << 30

var errBomb = errors.New("it expands to over 2 GiB and over 500 times its size, as a decompression bomb would; if you trust it, unpack it first or into a pipe")

// An expanding reader counts what comes out of a file on disk, through all its
// layers and members.
type expanding struct {
	io.Reader
	outermost *File
}

func (f *File) expanding(r io.Reader) io.Reader {
	for f.container != nil {
		f = f.container
	}
	return expanding{r, f}
}

func (e expanding) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	f := e.outermost
	if total := f.expanded.Add(int64(n)); total > freeExpansion && total/maxExpansion > max(f.Size, f.read.Load()) {
		return n, errBomb
	}
	return n, err
}
