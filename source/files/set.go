package files

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"wordburst/internal/objects"
	"wordburst/internal/progress"
)

// ErrMixedKinds means that the inputs are of more than one [Kind].
var ErrMixedKinds = errors.New("text, archives of posts and summaries cannot be analysed together")

// A Set is the files of some inputs, in reading order.
type Set struct {
	Files   []*File // empty ones are left out
	Skipped []Skipped
	Memo    Memo // for the next listing, if this one had a memo

	lister *lister
}

// Open finds and recognises the files of each input: a file, a folder, an address or "-".
// Cancelling ctx wakes a read that is blocked on a pipe, if the pipe has deadlines.
func Open(ctx context.Context, inputs []string, options Options) (*Set, error) {
	ctx = objects.WithStore(ctx, false)
	defer progress.Begin(ctx, "listing").End()
	l := &lister{Options: options, ctx: ctx, copier: new(copier), memo: Memo{}}
	l.copier.room.Store(l.memoryShare())
	files, err := l.inputs(inputs)
	sortSkipped(l.skipped)
	l.linkRemotes(files)
	set := &Set{files, l.skipped, l.memo, l}
	if err != nil {
		set.Close()
		return nil, err
	}
	return set, nil
}

func (l *lister) inputs(names []string) (all []*File, err error) {
	for _, name := range names {
		found, err := l.input(name)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	if i := slices.IndexFunc(all, func(f *File) bool { return f.Kind != all[0].Kind }); i >= 0 {
		return nil, fmt.Errorf("%w: %s is %s and %s is %s; leave one kind out, as with --exclude, or set --input-format",
			ErrMixedKinds, all[0].Name, all[0].Kind, all[i].Name, all[i].Kind)
	}
	return l.withoutTwins(all)
}

// Kind returns the kind of the set's files. An empty set is an empty text.
func (s *Set) Kind() Kind {
	if len(s.Files) == 0 {
		return Text
	}
	return s.Files[0].Kind
}

// Progress returns how many stored bytes have been read, and how many there are,
// or -1. It may be called while the set is being read.
func (s *Set) Progress() (done, total int64) {
	for _, f := range s.Files {
		done += f.BytesRead()
		total += f.Size
		if f.Size < 0 {
			total = -1 << 62
		}
	}
	return done, max(total, -1)
}

// BytesRead is [Set.Progress] for one file.
func (f *File) BytesRead() int64 { return f.read.Load() }

// Source returns a source of the given files of the set. Close it after use.
func (s *Set) Source(files ...*File) *Reader {
	return &Reader{queue: files, hasPosts: s.Kind() == Posts, options: s.lister.Options, listing: s.lister.ctx}
}

// Close releases the set's containers and streams.
func (s *Set) Close() {
	for _, f := range s.Files {
		if f.remote != nil {
			f.remote.close()
		}
	}
	for _, closer := range s.lister.closers {
		closer.Close()
	}
}

func sortSkipped(skipped []Skipped) {
	slices.SortStableFunc(skipped, func(a, b Skipped) int { return compareNaturally(a.File, b.File) })
}
