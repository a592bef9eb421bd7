// Package atomicfile writes files that appear whole or not at all, on every
// system. (renameio cannot stream on Windows.)
package atomicfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes, keeping its permissions.
// If fill fails or ctx ends first, the file stays as it was.
func Write(ctx context.Context, path string, fill func(io.Writer) error) error {
	return write(ctx, path, 0o666, fill)
}

// WritePrivate is like [Write], but only its owner can read a new file.
func WritePrivate(ctx context.Context, path string, fill func(io.Writer) error) error {
	return write(ctx, path, 0o600, fill)
}

func write(ctx context.Context, path string, mode fs.FileMode, fill func(io.Writer) error) error {
	file, err := prepare(ctx, path, mode, fill)
	if err != nil {
		return err
	}
	defer file.Discard()
	return file.Commit()
}

// A Pending file is complete on disk, but not yet under its name. Preparing all
// of several files before committing any keeps a failure from mixing old and new.
type Pending struct {
	ctx             context.Context
	path, temporary string
	stopCleanUp     func() bool
}

// Prepare does the part of [Write] that can run out of space. Call Discard afterwards.
func Prepare(ctx context.Context, path string, fill func(io.Writer) error) (*Pending, error) {
	return prepare(ctx, path, 0o666, fill)
}

func prepare(ctx context.Context, path string, mode fs.FileMode, fill func(io.Writer) error) (*Pending, error) {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a pipe or device cannot be replaced
		return &Pending{}, writeTo(path, os.O_WRONLY, mode, nil, fill)
	}
	path = resolve(path)
	p := &Pending{ctx: ctx, path: path, temporary: filepath.Join(filepath.Dir(path), newTemporary(path))}
	// fill may be stuck in a read when the process is told to stop.
	p.stopCleanUp = context.AfterFunc(ctx, func() { os.Remove(p.temporary) })
	if err := writeTo(p.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, old, fill); err != nil {
		p.Discard()
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == p.temporary {
			return nil, fmt.Errorf("cannot write %s: %w", path, pathErr.Err)
		}
		return nil, err
	}
	return p, nil
}

// resolve follows links, so that the file is replaced and not the link.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Commit gives the file its name.
func (p *Pending) Commit() error {
	if p.temporary == "" {
		return nil
	}
	if err := p.ctx.Err(); err != nil {
		return err
	}
	if err := os.Rename(p.temporary, p.path); err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(p.path)); err == nil {
		_ = dir.Sync() // makes the new name durable, where the system can
		dir.Close()
	}
	return nil
}

// Discard removes the file unless it has been committed.
func (p *Pending) Discard() {
	if p.temporary != "" {
		p.stopCleanUp()
		os.Remove(p.temporary)
	}
}

func writeTo(path string, flags int, mode fs.FileMode, like fs.FileInfo, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	defer file.Close()
	if like != nil {
		_ = file.Chmod(like.Mode().Perm()) // some file systems have no permissions
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil || flags&os.O_CREATE == 0 {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
