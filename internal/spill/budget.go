package spill

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/dustin/go-humanize"
)

// A Budget is a run's memory, and owns the temporary files of its logs, sorters and arrays.
//
// Their methods return no errors. After a failure writes are lost and cursors end early,
// so check [Budget.Err] before using a result. A Budget is safe for concurrent use.
type Budget struct {
	Memory int64 // in bytes

	mu    sync.Mutex
	err   error
	files map[*file]bool
}

// Err returns the first failure to write or read a temporary file.
func (b *Budget) Err() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.err
}

// Fail ends all reading, as a failed write does.
func (b *Budget) Fail(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.err = cmp.Or(b.err, err)
}

// create returns nil if it fails.
func (b *Budget) create() *file {
	f, err := createFile()
	if err != nil {
		b.Fail(err)
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.files == nil {
		b.files = map[*file]bool{}
	}
	b.files[f] = true
	return f
}

func (b *Budget) release(f *file) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.files[f] {
		f.Close()
		delete(b.files, f)
	}
}

// Close releases the files that are still open.
func (b *Budget) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for f := range b.files {
		f.Close()
	}
	clear(b.files)
}

// negligible is less than the program itself takes, so it is never refused.
const negligible = 32 << 20

// Require refuses something that has to be in memory, if it takes more than so many per cent of it.
func Require(memory int64, percent int, what string, bytes int64) error {
	const step = 16 << 20
	need := bytes * 100 / int64(percent)
	if need <= memory || bytes <= negligible {
		return nil
	}
	return fmt.Errorf("%s needs --memory %dMiB or more, and this run has %s", what, (need+step-1)/step*step>>20, humanize.IBytes(uint64(memory)))
}
