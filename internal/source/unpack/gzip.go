package unpack

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// A gzipReader reads member after member, and passes over the zeros with which
// tapes and block copies pad them.
type gzipReader struct {
	member *gzip.Reader
	in     *bufio.Reader
	err    error
}

func newGzip(in *bufio.Reader, _ Budget) (io.ReadCloser, error) {
	member, err := gzip.NewReader(in)
	if err != nil {
		return nil, err
	}
	member.Multistream(false)
	return io.NopCloser(&gzipReader{member: member, in: in}), nil
}

func (r *gzipReader) Read(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 && r.err == nil {
		n, r.err = r.member.Read(p)
		if errors.Is(r.err, io.EOF) {
			r.err = r.nextMember()
		}
	}
	return n, r.err
}

func (r *gzipReader) nextMember() error {
	for {
		if b, err := r.in.ReadByte(); err != nil {
			return err
		} else if b != 0 {
			_ = r.in.UnreadByte()
			break
		}
	}
	err := r.member.Reset(r.in)
	r.member.Multistream(false)
	return unexpected(err)
}
