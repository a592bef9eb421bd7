package kafka

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// An extent is the part of a log that counts.
type extent struct {
	Size     int64  `json:"size"`
	Checksum uint32 `json:"crc32"`
}

// Write extends it.
func (e *extent) Write(data []byte) (int, error) {
	e.Size, e.Checksum = e.Size+int64(len(data)), crc32.Update(e.Checksum, crc32.IEEETable, data)
	return len(data), nil
}

// A log is a file of frames that is appended to.
type log struct {
	*os.File
	out *bufio.Writer
}

// openLog checks a log against its extent, which from then on grows with it.
func openLog(path string, counted *extent) (*log, error) {
	if counted.Size > 0 && !exists(path) {
		return nil, damaged(path, "it is missing")
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	} else if err := restore(file, *counted); err != nil {
		file.Close()
		return nil, err
	}
	return &log{file, bufio.NewWriterSize(io.MultiWriter(file, counted), 1<<20)}, nil
}

// restore reads to the end of the extent, and cuts off what an interrupted update left there.
func restore(file *os.File, counted extent) error {
	var found extent
	if _, err := io.CopyBuffer(&found, io.LimitReader(file, counted.Size), make([]byte, 256<<10)); err != nil {
		return err
	} else if found.Size < counted.Size {
		return damaged(file.Name(), fmt.Sprintf("it ends at byte %d of %d", found.Size, counted.Size))
	} else if found != counted {
		return damaged(file.Name(), "its checksum is wrong")
	}
	info, err := file.Stat()
	if err != nil || info.Size() == counted.Size { // an untouched file keeps its time
		return err
	}
	return file.Truncate(counted.Size)
}

func (l *log) add(frame []byte) { _, _ = l.out.Write(frame) } // sync reports the error

func (l *log) sync() error { return errors.Join(l.out.Flush(), l.Sync()) }
