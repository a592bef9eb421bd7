package files

import (
	"bytes"
	"context"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"wordburst/internal/objects"
)

// A remote is the part of a [File] that lies in object storage or on the web.
type remote struct {
	*objects.Object
	file *File
	next *remote // the one to fetch ahead after it

	mu      sync.Mutex
	whole   []byte        // a small object, from when it is listed until it is read
	early   io.ReadCloser // fetching since before its turn
	listed  bool          // so whoever opens it now will read it
	started bool
}

// objects returns the files of an address: an object, or a prefix, which is read as a folder is.
func (l *lister) objects(name string) ([]*File, error) {
	listed, err := objects.From(l.ctx).List(l.ctx, name)
	if err != nil {
		return nil, err
	} else if listed[0].Path == "" {
		return l.named(remoteFile(listed[0]))
	}
	var members []member
	for _, o := range listed {
		if !l.ignores(o.Name) {
			members = append(members, member{o.Path, remoteFile(o)})
		}
	}
	found, err := l.expandAll(name, members, 0)
	return l.sameKind(found), err
}

func remoteFile(o *objects.Object) *File {
	f := &File{Name: o.Name, Size: o.Size}
	f.remote = &remote{Object: o, file: f}
	return f
}

// join names a member of a folder, container or prefix.
func join(root, path string) string {
	if objects.IsAddress(root) {
		return strings.TrimSuffix(root, "/") + "/" + path
	}
	return filepath.Join(root, path)
}

// lookers is how many objects are looked at side by side. Each waits for the network, and may keep some blocks.
func (o *Options) lookers() int {
	return max(runtime.GOMAXPROCS(0), int(min(o.memoryShare()/(objects.KeptBlocks*objects.BlockSize), objects.MaxParallel)))
}

// blocksAhead is how many may be fetched ahead within a budget. Two never cost much.
func blocksAhead(budget int64) int {
	return int(max(2, min(budget/8/objects.BlockSize, objects.MaxParallel)))
}

// keepSmall fetches a small object whole, which costs no more than its head, and saves a second request.
func (l *lister) keepSmall(r *remote) (err error) {
	if r.Size >= 0 && r.Size <= objects.BlockSize && l.copier.room.Load() > l.memoryShare()/2 {
		l.copier.room.Add(-r.Size)
		r.whole, err = r.Bytes(l.ctx)
	}
	return err
}

func (r *remote) open(ctx context.Context) io.ReadCloser {
	r.mu.Lock()
	defer r.mu.Unlock()
	whole, early := r.whole, r.early
	if r.listed {
		r.whole, r.early, r.started = nil, nil, true
	}
	if whole != nil {
		return section{io.NewSectionReader(bytes.NewReader(whole), 0, r.Size)}
	} else if early != nil {
		return early
	}
	return r.connect(ctx)
}

func (r *remote) connect(ctx context.Context) io.ReadCloser {
	ahead := func() int { return blocksAhead(r.file.aheadBudget.Load()) }
	return r.Open(ctx, objects.ReadOptions{Ahead: ahead, Head: !r.listed})
}

// linkRemotes ends the listing of the objects, and chains those that will be read from their start.
func linkRemotes(files []*File) {
	var next *remote
	for i := len(files) - 1; i >= 0; i-- {
		if f := files[i]; f.remote != nil {
			f.remote.listed, f.remote.next = true, next
			if !f.recalled && f.remote.whole == nil && (f.decoder == nil || !f.decoder.Seeks) {
				next = f.remote
			}
		}
	}
}

// fetchAhead starts on the objects after this one, up to some blocks in all, so that small ones arrive side by side.
func (r *remote) fetchAhead(ctx context.Context, blocks int) {
	for next := r.next; next != nil && blocks > 0; next = next.next {
		n := min(blocks, int(max(next.Size, 0)/objects.BlockSize)+1)
		next.prefetch(ctx, n)
		blocks -= n
	}
}

func (r *remote) prefetch(ctx context.Context, blocks int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.started && r.early == nil {
		r.early = r.connect(ctx)
	}
	if reader, ok := r.early.(*objects.Reader); ok {
		reader.Prefetch(blocks)
	}
}

// close stops a fetch whose turn never came.
func (r *remote) close() {
	if r.early != nil {
		r.early.Close()
	}
}
