package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"wordburst/internal/spill"
	"wordburst/source"
)

// A view is a followed file's content, decompressed.
type view interface {
	io.ReaderAt
	io.Closer
}

// A packing is what a file was found to hold.
type packing struct {
	stored     entry
	compressed bool
	end        source.Position // of the content
	fault      error
}

// unpacked is the content of the compressed file that was opened last.
type unpacked struct {
	*spill.Buffer
	of entry
}

// Close leaves the content for the next read.
func (unpacked) Close() error { return nil }

// unpack gives compressed entries the size of their content, so that a position holds when
// its file is compressed. It leaves out one whose content is still in the original too.
func (f *Follower) unpack(ctx context.Context, entries []entry) (kept []entry, err error) {
	packings := make(map[string]packing, len(entries))
	for _, e := range entries {
		p := f.packings[e.name]
		if (f.isFolder || e.neighbour) && (look{entry: p.stored}).hasChanged(e) {
			p = f.examine(ctx, e)
		}
		if errors.Is(p.fault, fs.ErrNotExist) {
			return nil, errMoved
		}
		p.stored = e
		packings[e.name] = p
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	f.packings = packings
	for _, e := range entries {
		if p := packings[e.name]; p.compressed {
			e.compressed, e.size, e.fault = true, p.end.Offset, p.fault
			original, found := packings[packedName.ReplaceAllString(e.name, "")]
			if found && !original.compressed && p.fault == nil {
				if holds, err := f.holds(ctx, original.stored, p.end); err != nil {
					return nil, err
				} else if holds {
					continue
				}
			}
		}
		kept = append(kept, e)
	}
	return kept, nil
}

// examine takes a container or summary as it is stored, and so leaves it to be skipped.
func (f *Follower) examine(ctx context.Context, e entry) packing {
	file := storedFile(e)
	c, err := file.content(ctx)
	if _, damaged := errors.AsType[*damageError](err); err != nil {
		return packing{compressed: damaged, fault: err}
	}
	f.recognise(file, c.head)
	p := packing{compressed: c.compressed && !isPacked(c.head) && file.Kind != Summary}
	c.close()
	if p.compressed {
		p.fault = f.decompress(ctx, e)
	}
	if p.compressed && p.fault == nil {
		p.end.Offset = f.unpacked.Len()
		p.end.Mark, p.fault = markOf(f.unpacked, p.end.Offset)
	}
	return p
}

func storedFile(e entry) *File {
	return &File{Name: e.path, open: func() (io.ReadCloser, error) { return os.Open(e.path) }}
}

func (f *Follower) open(ctx context.Context, e entry) (view, error) {
	if !e.compressed {
		file, err := os.Open(e.path)
		if err != nil {
			return nil, explainChange(e.path, err)
		}
		return file, nil
	}
	err := f.decompress(ctx, e)
	if _, damaged := errors.AsType[*damageError](err); damaged { // it was whole when it was listed
		return nil, errMoved
	} else if err != nil {
		return nil, explainChange(e.path, err)
	}
	return f.unpacked, nil
}

func (f *Follower) decompress(ctx context.Context, e entry) error {
	if last := f.unpacked.of; last.path == e.path && last.listed.Equal(e.listed) {
		return nil
	}
	f.release()
	c, err := storedFile(e).content(ctx)
	if err != nil {
		return err
	}
	defer c.close()
	var room atomic.Int64
	room.Store(min(f.memoryShare(), 64<<20))
	buffer, err := spill.Copy(c, &room)
	if err != nil {
		buffer.Close()
		return err
	}
	f.unpacked = unpacked{buffer, e}
	return nil
}

func (f *Follower) release() {
	if f.unpacked.Buffer != nil {
		f.unpacked.Buffer.Close()
	}
	f.unpacked = unpacked{}
}
