package files

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"wordburst/internal/spill"
	"wordburst/source"
	"wordburst/source/text"
)

// declaration matches the charset that XML or HTML names for itself.
var declaration = regexp.MustCompile(`(?i)<(?:\?xml[^>]*encoding|meta[^>]*charset) *= *["']?([\w-]+)`)

// encodingOf goes by a byte-order mark, then --encoding, then a declaration. Nil is UTF-8.
func (o *Options) encodingOf(head []byte) encoding.Encoding {
	if mark, named := text.ByteOrderMark(head); mark > 0 {
		return named
	} else if o.Encoding != nil || len(head) == 0 || head[0] != '<' {
		return o.Encoding
	}
	match := declaration.FindSubmatch(head[:min(len(head), 1<<10)])
	if match == nil || bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) { // a claim of UTF-16 that can be read is wrong
		return nil
	}
	declared, _ := htmlindex.Get(string(match[1]))
	return declared
}

func decodeHead(head []byte, from encoding.Encoding) []byte {
	if from != nil {
		head, _ = from.NewDecoder().Bytes(head)
	}
	return head
}

// decode shows a file to its decoder, and consumes none of the content unless that seeks.
func (o *Options) decode(ctx context.Context, f *File, c *content) (source.Decoded, error) {
	mark, _ := text.ByteOrderMark(c.head)
	from := o.encodingOf(c.head)
	var failure error
	doc := &source.Document{Name: f.Name, Posts: o.Posts, Annotations: o.Annotations}
	doc.Head = func(n int) ([]byte, bool) {
		head, err := c.peek(n)
		if !errors.Is(err, io.EOF) {
			failure = cmp.Or(failure, err)
		}
		return decodeHead(head[min(mark, len(head)):], from), err != nil
	}
	doc.Whole = func() (*io.SectionReader, error) { return o.whole(ctx, f, c) }
	doc.Reader = &lazyReader{open: func() io.Reader {
		_, _ = c.Discard(mark)
		return text.Decode(c.Reader, from, int64(mark), o.Lossy || f.Kind == Posts)
	}}
	decoded, err := f.decoder.Decode(doc)
	return decoded, cmp.Or(failure, c.cause(err))
}

// peek returns the first n bytes, however many that is.
func (c *content) peek(n int) ([]byte, error) {
	if len(c.head) < source.HeadSize {
		return c.head, io.EOF
	} else if n > c.Size() {
		c.head = bytes.Clone(c.head)
		c.Reader = bufio.NewReaderSize(c.Reader, n)
	}
	return c.Peek(n)
}

type lazyReader struct {
	open   func() io.Reader
	opened io.Reader
}

func (l *lazyReader) Read(p []byte) (int, error) {
	if l.opened == nil {
		l.opened = l.open()
	}
	return l.opened.Read(p)
}

// whole copies the content only if it cannot be read in place.
func (o *Options) whole(ctx context.Context, f *File, c *content) (*io.SectionReader, error) {
	if at, ok := c.raw.(io.ReaderAt); ok && !c.compressed && !f.once {
		return io.NewSectionReader(storedAt{ctx, at, f, c}, 0, f.Size), nil
	}
	var room atomic.Int64
	room.Store(o.memoryShare() / int64(runtime.GOMAXPROCS(0))) // files are listed side by side
	copied, err := spill.Copy(c, &room)
	c.closers = append(c.closers, func() { copied.Close() })
	return io.NewSectionReader(copied, 0, copied.Len()), err
}

// storedAt is [stored] for a decoder that seeks.
type storedAt struct {
	ctx     context.Context
	at      io.ReaderAt
	file    *File
	content *content
}

func (s storedAt) ReadAt(p []byte, offset int64) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	s.file.read.Store(min(s.file.read.Load()+int64(len(p)), s.file.Size))
	n, err := s.at.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		s.content.failure.Store(new(err))
	}
	return n, err
}

// cause returns what lies behind a decoder's error.
func (c *content) cause(err error) error {
	if failure := c.failure.Load(); err != nil && failure != nil {
		return *failure
	}
	return err
}

// A causeReader applies [content.cause] to what a decoder gives.
type causeReader struct {
	io.Reader
	content *content
}

func (r causeReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	return n, r.content.cause(err)
}

// probe learns from its decoder what a file holds.
func (l *lister) probe(f *File, c *content) error {
	decoded, err := l.decode(l.ctx, f, c)
	if refusal, ok := errors.AsType[source.Refusal](err); ok {
		f.Kind, f.Format, f.foreign = Text, nil, string(refusal)
		if convoKitSidecar.MatchString(filepath.Base(f.Name)) { // as watch calls it
			f.foreign = "metadata: " + f.foreign
		}
		return nil
	} else if err != nil {
		return err
	} else if decoded.Format != nil && decoded.Format == f.Format {
		f.decoder = nil
		return nil
	}
	f.Kind, f.Format, f.Tokenised, f.guessed = Text, nil, decoded.Tokenised, decoded.Guessed
	if decoded.Format != nil {
		f.Kind = Posts
	}
	if decoded.Appendable {
		f.layout = decoded.Format.Name()
	}
	return nil
}

// probeWhole is for a decoder that seeks. A stream is kept as the copy that must be made of it.
func (l *lister) probeWhole(f *File, copied *io.SectionReader) error {
	if f.once {
		f.once, f.Size = false, copied.Size()
		f.open = func() (io.ReadCloser, error) { return section{io.NewSectionReader(copied, 0, copied.Size())}, nil }
	}
	c, err := f.content(l.ctx)
	if err != nil {
		return err
	}
	defer c.close()
	defer f.read.Store(0)
	return l.probe(f, c)
}

// A section is part of a file that someone else closes.
type section struct{ *io.SectionReader }

func (section) Close() error { return nil }

// openDecoded starts at f.Start of what the decoder gives.
func (o *Options) openDecoded(ctx context.Context, f *File, c *content) (*cursor, error) {
	mark, _ := text.ByteOrderMark(c.head)
	transcoded := o.encodingOf(c.head) != nil
	decoded, err := o.decode(ctx, f, c)
	if err == nil && (decoded.Format != nil) != (f.Kind == Posts) {
		err = source.ErrChanged
	}
	cur := &cursor{
		file:    &File{Name: f.Name, Format: decoded.Format, Tokenised: decoded.Tokenised, recoded: transcoded || !decoded.Verbatim},
		decoded: decoded.Reader,
		close:   c.close, offset: max(int64(mark+decoded.Skip), f.Start),
	}
	if f.decoder.Seeks { // it decompresses by itself
		cur.decoded = expanding{causeReader{decoded.Reader, c}, f}
	}
	if skip := cur.offset - int64(mark); err == nil && skip > 0 {
		_, err = io.CopyN(io.Discard, cur.decoded, skip-1)
		if err == nil {
			err = cur.resume()
		}
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return cur, nil
}

// skipCompanions takes rows whose text had to be guessed, beside posts whose text did not, for a list of users or the like.
func (o *Options) skipCompanions(found []*File) {
	if len(o.Include) > 0 || !slices.ContainsFunc(found, (*File).hasSurePosts) {
		return
	}
	for _, f := range found {
		if f.guessed {
			f.foreign = companion
		}
	}
}

const companion = "a table beside the posts, which --include would read"

func (f *File) hasSurePosts() bool { return f.Kind == Posts && !f.guessed && f.isData() }
