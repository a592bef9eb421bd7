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

// A view is a followed file's content, decompressed or decoded.
type view interface {
	io.ReaderAt
	io.Closer
}

// A packing is what a file was found to hold.
type packing struct {
	stored     entry
	compressed bool
	decoding   *decoding
	hasPosts   bool            // whose text was not guessed
	end        source.Position // of the copy
	fault      error
}

func (p packing) needsCopy() bool { return p.compressed || p.decoding.needsCopy() }

// unpacked is the copy that was opened last.
type unpacked struct {
	*spill.Buffer
	of entry
}

// Close leaves the content for the next read.
func (unpacked) Close() error { return nil }

// unpack gives copied entries the size of their content, so that a position holds when
// its file is compressed. It leaves out one whose content is still in the original too.
func (f *Follower) unpack(ctx context.Context, entries []entry) (kept []entry, err error) {
	packings := make(map[string]packing, len(entries))
	for _, e := range entries {
		p := f.packings[e.name]
		if (look{entry: p.stored}).hasChanged(e) {
			p = f.examine(ctx, e)
		}
		if errors.Is(p.fault, fs.ErrNotExist) {
			return nil, errMoved
		}
		p.stored = e
		packings[e.name], f.hasSurePosts = p, f.hasSurePosts || p.hasPosts
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	f.packings = packings
	for _, e := range entries {
		p := packings[e.name]
		e.decoding, e.fault = p.decoding, p.fault
		if p.needsCopy() {
			e.copied, e.complete, e.size = true, p.compressed || !p.decoding.appendable, p.end.Offset
			original, found := packings[packedName.ReplaceAllString(e.name, "")]
			if found && !original.needsCopy() && p.fault == nil {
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
// It leaves a file that cannot be opened to the read that follows.
func (f *Follower) examine(ctx context.Context, e entry) (p packing) {
	file, unpacks := storedFile(e), f.isFolder || e.neighbour
	c, err := file.content(ctx)
	if _, damaged := errors.AsType[*damageError](err); damaged && unpacks || errors.Is(err, fs.ErrNotExist) {
		return packing{fault: err}
	} else if err != nil {
		return p
	}
	f.identify(file, c.head)
	p.compressed = unpacks && c.compressed && !isPacked(c.head) && file.Kind != Summary
	if begun := f.positions[e.name].Format; c.compressed == p.compressed && (begun == "" || begun != file.formatName()) {
		p.decoding, p.fault = f.decodingOf(ctx, file, c)
	}
	if p.decoding != nil {
		file = f.recognise(e.path, e.size, nil, p.decoding)
	}
	p.hasPosts = file.hasSurePosts()
	c.close()
	if p.needsCopy() && p.fault == nil {
		e.decoding = p.decoding
		p.fault = f.makeCopy(ctx, e)
	}
	if p.needsCopy() && p.fault == nil {
		p.end.Offset = f.unpacked.Len()
		p.end.Mark, p.fault = markOf(f.unpacked, p.end.Offset)
	}
	return p
}

func storedFile(e entry) *File {
	return &File{Name: e.path, Size: e.size, open: func() (io.ReadCloser, error) { return os.Open(e.path) }}
}

func (f *Follower) open(ctx context.Context, e entry) (view, error) {
	if !e.copied {
		file, err := os.Open(e.path)
		if err != nil {
			return nil, explainChange(e.path, err)
		}
		return file, nil
	}
	err := f.makeCopy(ctx, e)
	if _, damaged := errors.AsType[*damageError](err); damaged { // it was whole when it was listed
		return nil, errMoved
	} else if err != nil {
		return nil, explainChange(e.path, err)
	}
	return f.unpacked, nil
}

func (f *Follower) makeCopy(ctx context.Context, e entry) error {
	if last := f.unpacked.of; last.path == e.path && last.listed.Equal(e.listed) {
		return nil
	}
	f.release()
	c, err := f.openContent(ctx, e)
	if err != nil {
		return err
	}
	defer c.close()
	var room atomic.Int64
	room.Store(min(f.memoryShare(), 64<<20))
	buffer, err := spill.Copy(c.decoded, &room)
	if err != nil {
		buffer.Close()
		return err
	}
	f.unpacked = unpacked{buffer, e}
	return nil
}

func (f *Follower) openContent(ctx context.Context, e entry) (*cursor, error) {
	info, err := os.Stat(e.path)
	if err != nil {
		return nil, err
	}
	file := onDisk(e.path, info)
	c, err := file.content(ctx)
	if err != nil {
		return nil, err
	} else if !e.decoding.needsCopy() {
		return &cursor{decoded: c, close: c.close}, nil
	}
	file.Kind, file.decoder = f.recognise(e.path, e.size, nil, e.decoding).Kind, e.decoding.decoder
	return f.openDecoded(ctx, file, c)
}

func (f *Follower) release() {
	if f.unpacked.Buffer != nil {
		f.unpacked.Buffer.Close()
	}
	f.unpacked = unpacked{}
}
