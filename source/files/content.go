package files

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"wordburst/source"
)

// maxNesting limits the layers of compression around a file, and of containers.
const maxNesting = 8

type compression struct {
	name      string
	matches   func(head []byte) bool
	newReader func(io.Reader) (io.ReadCloser, error)
}

var compressions = []compression{
	{"gzip", startsWith("\x1F\x8B\x08"), func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }},
	{"zstd", isZstd, func(r io.Reader) (io.ReadCloser, error) {
		decoder, err := zstd.NewReader(r, zstd.WithDecoderMaxWindow(2<<30))
		return decoder.IOReadCloser(), err
	}},
	{"bzip2", isBzip2, func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }},
	{"xz", startsWith("\xFD7zXZ\x00"), newXZReader},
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

// content is a file's bytes with all compression removed.
type content struct {
	*bufio.Reader
	head       []byte // valid until the first read
	raw        io.Reader
	compressed bool
	closers    []func()
}

var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, source.HeadSize) }}

func (f *File) content(ctx context.Context) (*content, error) {
	if c := f.opened; c != nil {
		f.opened = nil
		return c, nil
	}
	raw, err := f.open()
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { f.interrupt(raw) })
	c := &content{raw: raw, closers: []func(){func() { stop(); raw.Close() }}}
	f.read.Store(0)
	f.expanded.Store(0)
	var r io.Reader = stored{ctx, raw, &f.read}
	if f.container != nil {
		r = f.expanding(r)
	}
	if err := c.unwrap(r, f, 0); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *content) unwrap(r io.Reader, f *File, depth int) (err error) {
	buffered := readers.Get().(*bufio.Reader)
	buffered.Reset(r)
	c.Reader, c.closers = buffered, append(c.closers, func() { readers.Put(buffered) })
	if c.head, err = c.Peek(source.HeadSize); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	i := slices.IndexFunc(compressions, func(kind compression) bool { return kind.matches(c.head) })
	if i < 0 {
		return nil
	} else if depth == maxNesting {
		return fmt.Errorf("more than %d layers of compression", maxNesting)
	}
	layer := &decompressor{kind: compressions[i].name, file: f}
	decoder, err := compressions[i].newReader(buffered)
	if err != nil {
		return layer.explain(err)
	}
	layer.Reader, c.compressed, c.closers = decoder, true, append(c.closers, func() { decoder.Close() })
	return c.unwrap(f.expanding(layer), f, depth+1)
}

func (c *content) close() {
	for _, closer := range slices.Backward(c.closers) {
		closer()
	}
	c.closers = nil
}

// A decompressor says where its data went wrong.
type decompressor struct {
	io.Reader
	kind string
	file *File
}

func (d *decompressor) Read(p []byte) (int, error) {
	n, err := d.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = d.explain(err)
	}
	return n, err
}

func (d *decompressor) explain(err error) error {
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fmt.Errorf("%w: the limit is 2 GiB; decompress it with zstd into a pipe", err)
	}
	return damaged(d.kind, d.file.read.Load(), err)
}

type damageError struct {
	kind   string
	offset int64
	cause  error
}

// damaged describes an error in a compressed file or container, unless an inner
// layer already has, or the data is not to blame.
func damaged(kind string, offset int64, err error) error {
	if _, described := errors.AsType[*damageError](err); described || errors.Is(err, errBomb) || errors.Is(err, context.Canceled) || errors.Is(err, source.ErrChanged) {
		return err
	}
	return &damageError{kind, offset, err}
}

func (e *damageError) Error() string {
	const wayOut = "fetch or copy the file again"
	if errors.Is(e.cause, io.ErrUnexpectedEOF) || errors.Is(e.cause, io.EOF) {
		return fmt.Sprintf("the %s data is truncated at byte %d: %s", e.kind, e.offset, wayOut)
	}
	return fmt.Sprintf("the %s data is damaged at or before byte %d (%v): %s", e.kind, e.offset, e.cause, wayOut)
}
