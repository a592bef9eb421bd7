package source

import "errors"

// A Version identifies what an input held at one moment.
type Version struct {
	// Stamp is cheap to get, and changes whenever the content may have. An empty
	// one proves nothing.
	Stamp  string
	Size   int64
	Digest uint64
	Format string
}

// A Change says how an input differs from an earlier [Version].
type Change string

// The changes.
const (
	Unchanged Change = "unchanged"
	Extended  Change = "extended" // it still starts with all that it held
	Rewritten Change = "rewritten"
)

// ErrChanged means that an input was rewritten or removed while it was being read.
var ErrChanged = errors.New("it changed while it was being read")
