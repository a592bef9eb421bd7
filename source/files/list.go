package files

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/objects"
	"wordburst/internal/progress"
	"wordburst/source"
	"wordburst/source/markup"
)

// A lister expands inputs into files, and learns each one's format.
type lister struct {
	Options
	ctx    context.Context
	copier *copier

	mu      sync.Mutex
	skipped []Skipped
	closers []io.Closer
	memo    Memo
}

func (l *lister) keep(closer io.Closer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closers = append(l.closers, closer)
}

func (l *lister) skip(name, reason string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.skipped = append(l.skipped, Skipped{name, reason})
}

// input returns the files of one input that the user named.
func (l *lister) input(name string) ([]*File, error) {
	file := &File{Name: "standard input", Size: -1, once: true, open: l.openStdin}
	switch {
	case l.ignores(name):
		return nil, nil
	case objects.IsAddress(name):
		return l.objects(name)
	case name != "-":
		info, err := os.Stat(name)
		if err != nil {
			return nil, explainPath(name, err)
		} else if info.IsDir() {
			return l.folder(name)
		}
		file = onDisk(name, info)
	}
	return l.named(file)
}

// named returns the files of one that was named itself, so it is not skipped.
func (l *lister) named(file *File) ([]*File, error) {
	found, err := l.top(file)
	if err == nil && file.foreign != "" {
		err = fmt.Errorf("%s: %s", file.Name, file.foreign)
	}
	return l.sameKind(found), err
}

func (l *lister) ignores(path string) bool { return l.Ignore != nil && l.Ignore(path) }

// expandAll returns the files of the chosen members, in natural order.
func (l *lister) expandAll(root string, members []member, depth int) ([]*File, error) {
	slices.SortStableFunc(members, func(a, b member) int { return compareNaturally(a.path, b.path) })
	found, errs := make([][]*File, len(members)), make([]error, len(members))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	if depth == 0 && objects.IsAddress(root) {
		group.SetLimit(l.lookers())
	}
	stage := progress.Count(l.ctx, "listing", progress.Files, int64(len(members)))
	defer stage.End()
	var failed atomic.Bool // with a dead server, each further file would take seconds to fail
	for i, m := range members {
		if failed.Load() {
			break
		}
		stage.Add(1)
		name := join(root, m.path)
		if reason := l.reasonToSkip(m.path); reason != "" || m.file == nil {
			l.skip(name, cmp.Or(reason, "not a regular file"))
			continue
		}
		m.file.Name = name
		if i > 0 && members[i-1].path == m.path { // a zip may repeat a name
			m.file.Name = fmt.Sprintf("%s (member %d)", name, i+1)
		}
		group.Go(func() error {
			if depth == 0 {
				found[i], errs[i] = l.top(m.file)
			} else {
				found[i], errs[i] = l.expand(m.file, depth)
			}
			if errs[i] != nil {
				failed.Store(true)
			}
			return nil
		})
	}
	_ = group.Wait() // the first error by name is reported, not the first in time
	all := slices.Concat(found...)
	l.skipCompanions(all)
	return all, cmp.Or(errs...)
}

// expand returns a container's files, or the file itself.
func (l *lister) expand(f *File, depth int) ([]*File, error) {
	members, isContainer, err := l.look(f)
	switch {
	case errors.Is(err, errDocument):
		f.foreign = err.Error()
	case err != nil:
		return nil, explainPath(f.Name, err)
	case isContainer && depth == maxNesting:
		return nil, fmt.Errorf("%s: containers are nested more than %d deep", f.Name, maxNesting)
	case isContainer:
		for _, m := range members {
			if m.file != nil {
				m.file.container = f
			}
		}
		found, err := l.expandAll(f.Name, members, depth+1)
		if err == nil && f.promisesBomb(found) {
			return nil, explainPath(f.Name, errBomb)
		}
		return found, err
	}
	return []*File{f}, nil
}

func (l *lister) look(f *File) (members []member, isContainer bool, err error) {
	if f.remote != nil {
		if err := l.keepSmall(f.remote); err != nil {
			return nil, false, err
		}
	}
	c, err := f.content(l.ctx)
	if err != nil {
		return nil, false, err
	}
	list := tarMembers
	if isZip(c.head) {
		list = zipMembers
	} else if !isTar(c.head) {
		return nil, false, l.lookAtFile(f, c)
	}
	defer c.close()
	data, err := l.randomAccess(f, c)
	if err == nil {
		members, err = list(data)
	}
	if errors.Is(err, errBook) {
		f.decoder = markup.EPUB
		return nil, false, l.probeWhole(f, data)
	}
	return members, true, err
}

func (l *lister) lookAtFile(f *File, c *content) (err error) {
	l.identify(f, c.head)
	if f.decoder != nil && f.decoder.Seeks && f.once {
		defer c.close()
		copied, err := l.randomAccess(f, c)
		if err != nil {
			return err
		}
		return l.probeWhole(f, copied)
	} else if f.decoder != nil {
		err = l.probe(f, c)
	}
	l.putAside(f, c)
	return err
}

// putAside leaves a file, whose head has been read, until its turn.
func (l *lister) putAside(f *File, c *content) {
	if f.once {
		f.opened = c
		l.keep(closerFunc(c.close))
		return
	}
	defer c.close()
	f.read.Store(0)
	f.compressed = f.compressed || c.compressed
	// Opening a small file costs more than parsing it. A job must see it change, though.
	isWhole := f.Path != "" && !c.compressed && len(c.head) < source.HeadSize && (f.decoder == nil || !f.decoder.Seeks)
	if isWhole && l.Memo == nil && l.copier.room.Load() > l.memoryShare()/2 {
		l.copier.room.Add(-int64(len(c.head)))
		f.whole = bytes.Clone(c.head)
	}
}
