package objects

import (
	"context"
	"errors"
	"io"
	"os"
	"time"
)

// A stream reads a range of an object over one connection at a time. When that breaks, it asks for the rest.
type stream struct {
	ctx         context.Context
	object      *Object
	offset, end int64 // end is -1 if unknown

	body   io.ReadCloser
	hangUp context.CancelCauseFunc
	stall  *time.Timer
}

var errStalled = errors.New("nothing arrived for a long time")

func (s *stream) Read(p []byte) (n int, err error) {
	if s.end >= 0 {
		p = p[:min(int64(len(p)), s.end-s.offset)]
	}
	if len(p) > 0 {
		err = retry(s.ctx, func() (err error) {
			n, err = s.read(p)
			return err
		})
	}
	s.offset += int64(n)
	if err == nil && s.offset == s.end {
		err = io.EOF
	}
	return n, err
}

func (s *stream) read(p []byte) (int, error) {
	if s.body == nil {
		if err := s.connect(); err != nil {
			return 0, err
		}
	}
	s.stall.Reset(stallTimeout)
	n, err := s.body.Read(p)
	s.stall.Stop()
	if err != nil {
		s.Close()
	}
	if errors.Is(err, io.EOF) && s.end < 0 {
		s.end = s.offset + int64(n)
		return n, nil
	} else if n > 0 {
		return n, nil
	}
	return 0, err
}

func (s *stream) connect() error {
	if s.offset > 0 && s.object.Version == "" {
		return &Error{message: "the connection broke, and the server gives no ETag or date by which to resume: try again, or download the file first"}
	}
	ctx, hangUp := context.WithCancelCause(s.ctx)
	body, err := s.object.get(ctx, s.offset, s.end)
	if err != nil {
		hangUp(nil)
		return gone(err)
	}
	s.body, s.hangUp, s.stall = body, hangUp, time.AfterFunc(stallTimeout, func() { hangUp(errStalled) })
	return nil
}

func (s *stream) Close() error {
	if s.body != nil {
		s.body.Close()
		s.hangUp(nil)
		s.body = nil
	}
	return nil
}

// fetch fills p from an offset.
func (o *Object) fetch(ctx context.Context, p []byte, offset int64) error {
	s := &stream{ctx: ctx, object: o, offset: offset, end: offset + int64(len(p))}
	defer s.Close()
	_, err := io.ReadFull(s, p)
	return err
}

// Bytes returns all of an object whose size is known.
func (o *Object) Bytes(ctx context.Context) ([]byte, error) {
	data := make([]byte, o.Size)
	return data, o.fetch(ctx, data, 0)
}

// OpenFile opens a file, or the one object at an address.
func OpenFile(ctx context.Context, name string) (io.ReadCloser, error) {
	if !IsAddress(name) {
		return os.Open(name)
	}
	found, err := From(ctx).List(ctx, name)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names it
	} else if found[0].Path != "" {
		return nil, errors.New("it is a prefix: name one object")
	}
	return &stream{ctx: ctx, object: found[0], end: found[0].Size}, nil
}

// Open returns the object's content. If the server gives ranges it is a [*Reader], with these options.
func (o *Object) Open(ctx context.Context, options ReadOptions) io.ReadCloser {
	if !o.ranged {
		return &stream{ctx: ctx, object: o, end: o.Size}
	}
	r := &Reader{ReadOptions: options, object: o, blocks: map[int64]*block{}}
	r.ctx, r.cancel = context.WithCancel(ctx)
	return r
}
