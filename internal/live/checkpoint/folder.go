package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"wordburst/internal/atomicfile"
	"wordburst/source"
)

// A Folder keeps the latest checkpoint on disk, for one process at a time.
type Folder struct {
	path string
	lock *flock.Flock
}

// OpenFolder creates the folder if need be, and locks it until it is closed or the process dies.
func OpenFolder(folder string) (*Folder, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep state in %s: %w", folder, err)
	}
	f := &Folder{path: filepath.Join(folder, "checkpoint"), lock: flock.New(filepath.Join(folder, "lock"))}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", folder, err)
	} else if !locked {
		return nil, fmt.Errorf("another wordburst is using %s: stop it, or give this one its own --state", folder)
	}
	atomicfile.Sweep(folder, 0) // the lock shows that their writer is gone
	return f, nil
}

// Close releases the lock.
func (f *Folder) Close() { f.lock.Close() }

// String returns the checkpoint's path.
func (f *Folder) String() string { return f.path }

// Load returns the checkpoint, or nil if there is none yet.
func (f *Folder) Load(context.Context) (*Checkpoint, error) {
	file, err := os.Open(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// Save replaces the checkpoint in one step. It holds posts' words, so only its owner may read it.
func (f *Folder) Save(ctx context.Context, _ source.Positions, write func(io.Writer) error) error {
	return atomicfile.WritePrivate(ctx, f.path, write)
}
