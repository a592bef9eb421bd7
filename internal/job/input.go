package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"wordburst/internal/objects"
	"wordburst/source"
	"wordburst/source/files"
)

// An Input is a sequence of records that can be read again, from any of them.
//
// The cache may be discarded at any time. So a source that forgets, such as a
// topic, must first copy its new records to a log of its own in the job's state,
// outside the folder "cache", and give that log as the input.
type Input interface {
	// Name is the File of its records. ID is the same from run to run.
	Name() string
	ID() string
	// BytesRead is how much of the size in its version has been read. Any goroutine may call it.
	BytesRead() int64

	// Examine fixes the version that this run reads, and compares it with an
	// earlier one, which is zero for a new input. Inputs are examined in parallel.
	Examine(ctx context.Context, earlier source.Version) (source.Version, source.Change, error)
	// Open reads from 0, or from the offset of a record. Offsets must increase,
	// and if the input is extended only its last batch may change.
	Open(start int64) Reader
	// Verify is called after reading. It returns [source.ErrChanged] if what was
	// read may not be the version examined.
	Verify(ctx context.Context, examined source.Version) error
}

// A Reader reads one [Input].
type Reader interface {
	source.Source
	Close()
}

// A Listing is a job's inputs, in reading order.
type Listing struct {
	Inputs  []Input
	Kind    files.Kind
	Skipped []files.Skipped
	Memo    files.Memo
}

// Files returns the listing of sets that were opened with memos. The first has the memo to keep.
func Files(sets ...*files.Set) (Listing, error) {
	listing := Listing{Kind: sets[0].Kind(), Skipped: sets[0].Skipped, Memo: sets[0].Memo}
	here, err := os.Getwd()
	for _, set := range sets {
		for _, f := range set.Files {
			listing.Inputs = append(listing.Inputs, file{f, set, absolute(here, f.Name)})
		}
	}
	if len(sets) > 1 { // the others are copies of topics
		listing.Kind = files.Posts
	}
	return listing, err
}

func absolute(here, path string) string {
	if objects.IsAddress(path) {
		return path
	} else if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(here, path)
}

type file struct {
	*files.File
	set *files.Set
	id  string
}

func (f file) Name() string { return f.File.Name }

func (f file) ID() string { return f.id }

func (f file) Open(start int64) Reader {
	f.Start = start
	return f.set.Source(f.File)
}

// CheckMounted fails if a path is an empty folder, as a mount point is without
// its volume. Going on would give a table of part of the corpus, and prune the rest.
func CheckMounted(paths []string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() && isEmpty(path) {
			return fmt.Errorf("the folder %s is empty: mount it, or take it out of the job", path)
		}
	}
	return nil
}

func isEmpty(path string) bool {
	folder, err := os.Open(path)
	if err != nil {
		return false
	}
	defer folder.Close()
	_, err = folder.Readdirnames(1)
	return errors.Is(err, io.EOF)
}
