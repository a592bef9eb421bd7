package files

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/ulikunitz/xz"
)

func newXZReader(r io.Reader) (io.ReadCloser, error) {
	decoder, err := xz.NewReader(bufio.NewReader(&footed{Reader: r})) // it reads byte by byte
	return io.NopCloser(decoder), err
}

// footed fails unless its data ends with an xz footer, and any padding. The
// decoder takes a stream that stops between two blocks for a whole one.
type footed struct {
	io.Reader
	tail  []byte // the end of the data so far, less the zeros after it
	zeros int
}

const xzFooterSize = 12

func (f *footed) Read(p []byte) (int, error) {
	n, err := f.Reader.Read(p)
	data := bytes.TrimRight(p[:n], "\x00")
	if len(data) > 0 {
		f.tail = append(append(f.tail, make([]byte, min(f.zeros, xzFooterSize))...), data[max(0, len(data)-xzFooterSize):]...)
		f.tail, f.zeros = f.tail[:copy(f.tail, f.tail[max(0, len(f.tail)-xzFooterSize):])], 0
	}
	if f.zeros += n - len(data); errors.Is(err, io.EOF) && !isXZFooter(f.tail) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

func isXZFooter(b []byte) bool {
	return len(b) == xzFooterSize && string(b[10:]) == "YZ" && binary.LittleEndian.Uint32(b) == crc32.ChecksumIEEE(b[4:10])
}
