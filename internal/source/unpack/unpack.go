// Package unpack recognises and decompresses gzip, zstd, bzip2 and xz. bzip2 is
// slow, so its blocks are decoded side by side.
package unpack

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"runtime"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// maxWindow limits the memory that a zstd or xz file may ask for.
const maxWindow = 2 << 30

// A Budget says how many bytes a reader may spend, at present, on decoding ahead.
type Budget func() int64

// A Format is a kind of compression.
type Format struct {
	Name string
	// NewReader returns the content of in. Data that ends early is [io.ErrUnexpectedEOF].
	NewReader func(in *bufio.Reader, budget Budget) (io.ReadCloser, error)

	matches func(head []byte) bool
}

var formats = []*Format{
	{"gzip", newGzip, startsWith("\x1F\x8B\x08")},
	{"zstd", newZstd, isZstd},
	{"bzip2", newBzip2, isBzip2},
	{"xz", newXz, startsWith("\xFD7zXZ\x00")},
}

// Recognise returns the format of data that starts with head, or nil.
func Recognise(head []byte) *Format {
	for _, format := range formats {
		if format.matches(head) {
			return format
		}
	}
	return nil
}

// IsWindowTooLarge reports whether a reader failed because its data asks for over 2 GiB.
func IsWindowTooLarge(err error) bool {
	return errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, xz.ErrMemlimit)
}

func newZstd(in *bufio.Reader, _ Budget) (io.ReadCloser, error) {
	// Its pipeline of goroutines costs a fifth more work, so it pays only on many cores.
	cores := min(4, max(1, runtime.GOMAXPROCS(0)/2))
	decoder, err := zstd.NewReader(in, zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderConcurrency(cores))
	return decoder.IOReadCloser(), err
}

func newXz(in *bufio.Reader, _ Budget) (io.ReadCloser, error) {
	decoder, err := xz.NewReader(in, maxWindow)
	return io.NopCloser(xzReader{decoder}), truncatedXz(err)
}

type xzReader struct{ *xz.Reader }

func (r xzReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	return n, truncatedXz(err)
}

func truncatedXz(err error) error {
	if errors.Is(err, xz.ErrBuf) {
		return io.ErrUnexpectedEOF
	}
	return err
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

// unexpected is for the error of a read that should have found data.
func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
