package files

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// maxWindow limits the memory that a zstd or xz file may ask for.
const maxWindow = 2 << 30

type compression struct {
	name      string
	matches   func(head []byte) bool
	newReader func(io.Reader) (io.ReadCloser, error)
}

var compressions = []compression{
	{"gzip", startsWith("\x1F\x8B\x08"), func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }},
	{"zstd", isZstd, func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := zstd.NewReader(r, zstd.WithDecoderMaxWindow(maxWindow))
		return decoder.IOReadCloser(), err
	}},
	// pbzip2 is three times as fast, but its tables would add 20 ms to the start of every run.
	{"bzip2", isBzip2, func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }},
	{"xz", startsWith("\xFD7zXZ\x00"), func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := xz.NewReader(r, maxWindow)
		return io.NopCloser(decoder), err
	}},
}

func startsWith(magic string) func([]byte) bool {
	return func(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }
}

// isZstd also takes a skippable frame, with which pzstd starts.
func isZstd(head []byte) bool {
	return len(head) >= 4 && (string(head[:4]) == "\x28\xB5\x2F\xFD" || head[0]&0xF0 == 0x50 && string(head[1:4]) == "\x2A\x4D\x18")
}

// isBzip2 looks past the three letters, with which a text might start too.
func isBzip2(head []byte) bool {
	return len(head) >= 7 && string(head[:3]) == "BZh" && (string(head[4:7]) == "1AY" || string(head[4:7]) == "\x17rE")
}

func isTruncation(err error) bool {
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, xz.ErrBuf)
}
