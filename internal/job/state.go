package job

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"wordburst/internal/atomicfile"
	"wordburst/source/files"
)

// ErrLocked means that another process is running the job.
var ErrLocked = errors.New("the job is already running")

// lockState makes or takes over a state folder. The system drops the lock when
// the process ends, so there is never a stale one.
func lockState(folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the job's state: %w", err)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "lost+found" })
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == files.StateMark }) {
		return nil, fmt.Errorf("%s holds other files (%s): give the job's state a new or empty folder", folder, entries[0].Name())
	}
	lock := flock.New(filepath.Join(folder, files.StateMark))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock the job's state: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("%w: another process holds the lock %s; wait for it to end", ErrLocked, lock.Path())
	}
	atomicfile.Sweep(folder, 0)
	return lock, nil
}
