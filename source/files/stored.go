package files

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"wordburst/internal/objects"
	"wordburst/source"
)

func (o *Options) openStdin() (io.ReadCloser, error) {
	if file, ok := o.stdin().(*os.File); ok {
		widenPipe(file)
		return borrowed{file}, nil
	}
	return io.NopCloser(o.stdin()), nil
}

// A borrowed file is not ours to close.
type borrowed struct{ *os.File }

func (borrowed) Close() error { return nil }

func onDisk(path string, info fs.FileInfo) *File {
	file := &File{Name: path, Size: -1, once: true, open: func() (io.ReadCloser, error) { return os.Open(path) }}
	if info.Mode().IsRegular() {
		file.Path, file.Size, file.once = path, info.Size(), false
	}
	return file
}

func (f *File) openStored(ctx context.Context) (io.ReadCloser, error) {
	if f.remote != nil {
		return f.remote.open(ctx), nil
	} else if whole := f.whole; whole != nil {
		f.whole = nil
		return io.NopCloser(bytes.NewReader(whole)), nil
	}
	return f.open()
}

// stored reads a file's bytes as they lie on disk. It counts them, and stops
// when its context ends.
type stored struct {
	ctx context.Context
	io.ReadCloser
	count *atomic.Int64
}

func (s stored) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := s.ReadCloser.Read(p)
	s.count.Add(int64(n))
	return n, err
}

// interrupt wakes a read that is blocked on f, if its kind allows that.
func (f *File) interrupt(r io.Reader) {
	if pipe, ok := r.(interface{ SetReadDeadline(time.Time) error }); ok && f.once {
		_ = pipe.SetReadDeadline(time.Unix(0, 1))
	} else if object, ok := r.(*objects.Reader); ok { // it may have begun under another context
		object.Close()
	}
}

// unshrinking is a file that is read within its known size, so its end is an error.
type unshrinking struct{ file *os.File }

func (u unshrinking) ReadAt(p []byte, offset int64) (int, error) {
	n, err := u.file.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		err = source.ErrChanged
	}
	return n, err
}

type readCloser struct {
	io.Reader
	io.Closer
}

type closerFunc func()

func (f closerFunc) Close() error { f(); return nil }

// explainPath puts the file's name before an error, once.
func explainPath(name string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: no such file or folder: check the path", name)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s: permission denied: make it readable, or leave it out with --exclude", name)
	}
	return fmt.Errorf("%s: %w", name, err)
}
