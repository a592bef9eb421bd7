package files

import (
	"bytes"
	"context"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"wordburst/internal/objects"
)

// A remote is the part of a [File] that lies in object storage or on the web.
type remote struct {
	*objects.Object
	file      *File
	blockSize int64
	next      *remote // the one to fetch ahead after it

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
	f.remote = &remote{Object: o, file: f, blockSize: objects.SmallBlock}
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
	return max(runtime.GOMAXPROCS(0), int(min(o.memoryShare()/(objects.KeptBlocks*objects.SmallBlock), objects.MaxParallel)))
}

// window is how many bytes may be fetched ahead within a budget: of one object, and again of those after it.
func window(budget int64) int64 { return budget / 8 }

// keepSmall fetches a small object whole, which costs no more than its head, and saves a second request.
func (l *lister) keepSmall(r *remote) (err error) {
	if r.Size >= 0 && r.Size <= objects.SmallBlock && l.copier.room.Load() > l.memoryShare()/2 {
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
	ahead := func() int64 { return window(r.file.aheadBudget.Load()) }
	return r.Open(ctx, objects.ReadOptions{BlockSize: r.blockSize, Ahead: ahead, Head: !r.listed})
}

// linkRemotes ends the listing of the objects, and chains those that will be read from their start.
func (o *Options) linkRemotes(files []*File) {
	const blocks = 8 // in a window, unless they would be small
	var next *remote
	for _, f := range slices.Backward(files) {
		if f.remote == nil {
			continue
		}
		f.remote.listed, f.remote.next = true, next
		if f.decoder == nil || !f.decoder.Seeks {
			f.remote.blockSize = max(objects.SmallBlock, min(window(o.memoryShare())/blocks, objects.LargeBlock))
			if !f.recalled && f.remote.whole == nil {
				next = f.remote
			}
		}
	}
}

// fetchAhead starts on the objects after this one, up to some bytes in all, so that small ones arrive side by side.
func (r *remote) fetchAhead(ctx context.Context, room int64) {
	for next, n := r.next, 0; next != nil && room > 0 && n < objects.MaxParallel; next, n = next.next, n+1 {
		next.prefetch(ctx, room)
		room -= next.Size
	}
}

func (r *remote) prefetch(ctx context.Context, room int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.started && r.early == nil {
		r.early = r.connect(ctx)
	}
	if reader, ok := r.early.(*objects.Reader); ok {
		reader.Prefetch(room)
	}
}

// close stops a fetch whose turn never came.
func (r *remote) close() {
	if r.early != nil {
		r.early.Close()
	}
}
