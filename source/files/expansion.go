package files

import (
	"errors"
	"io"
)

// Text compresses about four times, and logs some dozens of times.
const maxExpansion = 500

// freeExpansion is how far any file may expand: about a second's work.
var freeExpansion int64 = 128 << 20

var errBomb = errors.New("it expands to over 128 MiB and over 500 times its size, as a decompression bomb would; if you trust it, unpack it first or into a pipe")

// isBomb judges by what has been read of the file, so that a large bomb is refused as soon as a small one.
func (f *File) isBomb(expanded int64) bool {
	return expanded > freeExpansion && expanded/maxExpansion > f.read.Load()
}

// promisesBomb judges a container by the sizes of the members that are to be read.
func (f *File) promisesBomb(members []*File) bool {
	var total int64
	for _, m := range members {
		if m.foreign != "" {
			continue
		}
		total += m.Size
		if m.Size < 0 || total < 0 || f.isBomb(total) {
			return true
		}
	}
	return false
}

// An expanding reader counts what comes out of a file, for it and for each container around it.
type expanding struct {
	io.Reader
	file *File
}

func (e expanding) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	for f := e.file; f != nil; f = f.container {
		if f.isBomb(f.expanded.Add(int64(n))) {
			return n, errBomb
		}
	}
	return n, err
}
