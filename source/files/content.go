package files

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"wordburst/internal/objects"
	"wordburst/internal/source/unpack"
	"wordburst/source"
)

// maxNesting limits the layers of compression around a file, and of containers.
const maxNesting = 8

// content is a file's bytes with all compression removed.
type content struct {
	*bufio.Reader
	head       []byte // valid until the first read
	raw        io.Reader
	compressed bool
	closers    []func()
	// failure is why the stored bytes could not be read. A decoder that seeks would call that damage.
	failure atomic.Pointer[error]
}

var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, source.HeadSize) }}

func (f *File) content(ctx context.Context) (*content, error) {
	if c := f.opened; c != nil {
		f.opened = nil
		return c, nil
	}
	raw, err := f.openStored(ctx)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { f.interrupt(raw) })
	c := &content{raw: raw, closers: []func(){func() { stop(); raw.Close() }}}
	f.read.Store(0)
	f.expanded.Store(0)
	var r io.Reader = stored{ctx, raw, &f.read}
	if f.container != nil {
		r = expanding{r, f.container}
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
	c.head, err = c.Peek(source.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	format := unpack.Recognise(c.head)
	if format == nil {
		return nil
	} else if depth == maxNesting {
		return fmt.Errorf("more than %d layers of compression", maxNesting)
	}
	layer := &decompressor{kind: format.Name, file: f}
	decoder, err := format.NewReader(buffered, f.aheadBudget.Load)
	if err != nil {
		return layer.explain(err)
	}
	layer.Reader, c.compressed, c.closers = decoder, true, append(c.closers, func() { decoder.Close() })
	return c.unwrap(expanding{layer, f}, f, depth+1)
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

var errWindow = errors.New("its window is over the limit of 2 GiB")

func (d *decompressor) explain(err error) error {
	if unpack.IsWindowTooLarge(err) {
		return fmt.Errorf("%w: decompress it with %s into a pipe", errWindow, d.kind)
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
	_, unfetched := errors.AsType[*objects.Error](err)
	if _, described := errors.AsType[*damageError](err); described || unfetched || errors.Is(err, errBomb) || errors.Is(err, errWindow) || errors.Is(err, context.Canceled) || errors.Is(err, source.ErrChanged) {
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
