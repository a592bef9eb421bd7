package alerts

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"wordburst/internal/pipeline/burst"
)

// A File gets a line of JSON for each change to an alert. It is opened anew for each write, so it may be rotated.
type File struct {
	Path string
	mu   sync.Mutex
}

// Recall implements [Destination]. It creates the file, and removes a line that a crash cut short.
func (f *File) Recall(_ context.Context, visit func(burst.Alert)) error {
	return f.with(os.O_RDWR, func(file *os.File) error {
		lines, whole := bufio.NewReader(file), int64(0)
		for {
			line, err := lines.ReadBytes('\n')
			if errors.Is(err, io.EOF) && isStartOfAlert(line) {
				return file.Truncate(whole)
			} else if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
			alert, err := parse(line)
			if err != nil {
				return fmt.Errorf("%s: at byte %d: %w: give --alerts a file of its own", f.Path, whole, err)
			}
			visit(alert)
			whole += int64(len(line))
		}
	})
}

// Write implements [Destination].
func (f *File) Write(_ context.Context, alerts []burst.Alert) error {
	var lines []byte
	for _, a := range alerts {
		lines = append(append(lines, encode(a)...), '\n')
	}
	return f.with(os.O_WRONLY|os.O_APPEND, func(file *os.File) error {
		_, err := file.Write(lines)
		return errors.Join(err, file.Sync())
	})
}

func (f *File) with(flags int, use func(*os.File) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s cannot be read back after a restart: give --alerts a plain file, and follow it with tail -F", f.Path)
	}
	file, err := os.OpenFile(f.Path, flags|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}
