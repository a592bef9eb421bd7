package files

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"wordburst/source"
)

const pollTime = 200 * time.Millisecond

// batchRecords bounds a delivery of short lines, each of which takes far more memory than its bytes.
const batchRecords = 2 << 10

// A Follower is a feed of a file or folder that grows. It knows a file by its
// content, not its name or inode, and so follows it through rotation and restarts.
type Follower struct {
	Options
	Path string
	Log  *slog.Logger
	// FromEnd makes a first run pass over what is there already.
	FromEnd bool
	// Once ends the feed when it has caught up.
	Once bool

	isFolder  bool
	positions source.Positions
	moves     source.Positions // since the last delivery
	looked    map[string]look
	packings  map[string]packing
	unpacked  unpacked
	queue     []entry // the files that may have more, in reading order
	backlog   int64   // their unread bytes
	readBytes int64   // at a time, to get about batchRecords
	pause     time.Duration
	scanned   bool
	begun     bool

	main         Kind                      // of the folder; once it is Posts, it stays so
	hasData      bool                      // the folder has held more than notes
	hasSurePosts bool                      // and posts whose text was not guessed
	skipped      atomic.Pointer[[]Skipped] // by their paths, at the last listing
	refused      sync.Map                  // reasons by path, of the files skipped for their content
}

// Skipped returns the files in the folder that are not read. It may be called at any time.
func (f *Follower) Skipped() (all []Skipped) {
	if listed := f.skipped.Load(); listed != nil {
		all = slices.Clone(*listed)
	}
	for path, reason := range f.refused.Range {
		all = append(all, Skipped{path.(string), reason.(string)})
	}
	sortSkipped(all)
	return all
}

// Start implements [source.Feed].
func (f *Follower) Start(ctx context.Context, saved source.Positions) (source.Positions, error) {
	info, err := os.Stat(f.Path)
	if err != nil && (len(saved) == 0 || !errors.Is(err, fs.ErrNotExist)) { // a known file may be amid rotation
		return nil, explainPath(f.Path, err)
	} else if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, explainPath(f.Path, errors.New("only a file or folder can be followed: give a pipe as standard input"))
	}
	f.isFolder, f.looked = err == nil && info.IsDir(), map[string]look{}
	f.positions, f.moves = source.Positions{}, source.Positions{}
	f.positions.Apply(saved)
	if saved == nil && f.FromEnd {
		if err := f.passOver(ctx); err != nil {
			return nil, err
		}
	}
	return maps.Clone(f.positions), nil
}

func (f *Follower) passOver(ctx context.Context) error {
	defer func(once bool) { f.Once, f.scanned = once, false }(f.Once)
	for f.Once = true; ; {
		if _, err := f.Next(ctx); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// Streams implements [source.Feed].
func (f *Follower) Streams(context.Context) ([]source.Stream, error) { return onlyStream(f, &f.begun) }

// Name implements [source.Stream].
func (f *Follower) Name() string { return "files" }

// Next implements [source.Stream].
func (f *Follower) Next(ctx context.Context) (delivery source.Delivery, err error) {
	err = ctx.Err()
	if err == nil && len(f.queue) == 0 {
		err = f.refill(ctx)
	}
	for size := int64(0); err == nil && size < batchBytes && len(delivery.Records) < batchRecords/2 && len(f.queue) > 0; {
		var n int64
		n, err = f.readNext(ctx, &delivery)
		size += n
	}
	if err != nil || len(f.queue) == 0 {
		f.release()
	}
	delivery.Backlog, delivery.Moves, f.moves = f.backlog, f.moves, source.Positions{}
	return delivery, err
}

// refill waits its turn, and looks for files that have changed.
func (f *Follower) refill(ctx context.Context) error {
	if f.scanned && f.Once && !f.isSettling() {
		f.noteUnfinished()
		return io.EOF
	} else if f.scanned {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(f.pause):
		}
	}
	began := time.Now()
	err := f.scan(ctx)
	f.pause = min(max(pollTime, 4*time.Since(began)), 5*time.Second) // a huge folder must not take a whole core
	f.scanned = err == nil
	if errors.Is(err, errMoved) {
		return nil
	}
	return err
}

func (f *Follower) enqueue(entries []entry) {
	f.queue, f.backlog = entries, 0
	for _, e := range entries {
		f.backlog += f.unread(e)
	}
}

func (f *Follower) unread(e entry) int64 { return max(0, e.size-f.positions[e.name].Offset) }

func (f *Follower) move(name string, to source.Position) {
	f.moves[name] = to
	f.positions.Apply(source.Positions{name: to})
}
