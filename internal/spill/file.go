package spill

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync/atomic"

	"github.com/dustin/go-humanize"
)

var diskUsed atomic.Int64

// DiskUsed returns the bytes that the process has in temporary files.
func DiskUsed() int64 { return diskUsed.Load() }

// A file is a temporary file, whose errors say what to do.
type file struct {
	handle *os.File
	size   int64
}

func createFile() (*file, error) {
	handle, err := createNameless()
	if err != nil {
		return nil, writeError(err)
	}
	return &file{handle: handle}, nil
}

func writeError(err error) error {
	if named, ok := errors.AsType[*fs.PathError](err); ok { // the name is gone already
		err = named.Err
	}
	return fmt.Errorf("cannot write temporary data in %s, after %s: %w; free some space, or set TMPDIR to a folder with more",
		os.TempDir(), humanize.IBytes(uint64(DiskUsed())), err)
}

func (f *file) writeAt(data []byte, offset int64) error {
	if _, err := f.handle.WriteAt(data, offset); err != nil {
		return writeError(err)
	}
	grown := max(0, offset+int64(len(data))-f.size)
	f.size += grown
	diskUsed.Add(grown)
	return nil
}

func (f *file) readAt(data []byte, offset int64) error {
	if _, err := f.handle.ReadAt(data, offset); err != nil {
		return fmt.Errorf("cannot read temporary data back: %w", err)
	}
	return nil
}

func (f *file) Close() error {
	err := f.handle.Close()
	if err == nil {
		diskUsed.Add(-f.size)
	}
	return err
}
