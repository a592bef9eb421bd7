package pipeline

import (
	"context"
	"io"
	"slices"
	"unsafe"

	"wordburst/internal/prefetch"
	"wordburst/internal/spill"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// A spool holds marked word ids for the second pass. It never leaves the process, so it
// keeps them in the machine's own byte order.
type spool struct {
	*spill.Buffer
	cacheBytes int64 // of each replay
}

const idBytes = 4

func newSpool(options Options) spool {
	return spool{spill.New(options.Memory / 4), options.Memory / 32 / int64(options.Workers)}
}

// add returns the place of the first id.
func (s spool) add(ids []uint32) (start int64, err error) {
	start = s.Len() / idBytes
	_, err = s.Write(asBytes(ids))
	return start, err
}

// A replay reads passages from the spool, and gives them to visit.
type replay struct {
	Passage
	from   io.ReaderAt
	visit  func(Passage) error
	marked bool
}

func (s spool) replay(marked bool, visit func(Passage) error) *replay {
	return &replay{from: s.Reader(s.cacheBytes), visit: visit, marked: marked}
}

// replayOf is for reading so many marked words, with a cache no larger than they are.
func (s spool) replayOf(words int64) *replay {
	s.cacheBytes = min(s.cacheBytes, words*idBytes)
	return s.replay(true, nil)
}

// replayAll gives visit the words in the order in which they were added.
func (s spool) replayAll(ctx context.Context, visit func(Passage) error) (err error) {
	const step = 32 << 10
	r, length := s.replay(false, visit), s.Len()/idBytes
	for start := int64(0); start < length && err == nil; start += step {
		err = r.play(ctx, start, int(min(step, length-start)))
	}
	return err
}

func (r *replay) play(ctx context.Context, start int64, words int) error {
	if err := r.read(ctx, start, words); err != nil {
		return err
	}
	return r.visit(r.Passage)
}

// read overwrites the passage's words.
func (r *replay) read(ctx context.Context, start int64, words int) error {
	r.IDs = slices.Grow(r.IDs[:0], words)[:words]
	if _, err := r.from.ReadAt(asBytes(r.IDs), start*idBytes); err != nil {
		return err
	} else if !r.marked {
		token.Unmark(r.IDs)
	}
	return ctx.Err()
}

func (r *replay) posts(ctx context.Context, posts []*collate.Post) error {
	const ahead = 16
	for i, post := range posts {
		if i%ahead == 0 {
			prefetch.Each(posts[min(i+ahead, len(posts)):min(i+2*ahead, len(posts))])
		}
		r.File, r.Post = post.Origin.File, post
		if err := r.play(ctx, post.Start, int(post.Words)); err != nil {
			return err
		}
	}
	return nil
}

// asBytes is for values that hold no pointers.
func asBytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

// appendBytes undoes [asBytes].
func appendBytes[T any](to []T, data []byte) []T {
	n := len(data) / int(unsafe.Sizeof(to[0]))
	grown := slices.Grow(to, n)[:len(to)+n]
	copy(asBytes(grown[len(to):]), data)
	return grown
}
