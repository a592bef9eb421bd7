// Package source defines what the pipeline reads. The packages below it each
// read one kind of input, and none of them knows about words or gaps.
package source

import "math"

// MaxPost is the size in bytes past which a stored post is counted as
// [TooLarge] and skipped.
const MaxPost = 64 << 20

// MaxItems is the same for a post's lists, since a short item takes many times its bytes in memory.
const MaxItems = 100_000

// DefaultMemory is a run's default budget in bytes, which its source and its pipeline share.
const DefaultMemory = 2 << 30

// NoTime is the time of a post that carries no believable date.
const NoTime = math.MinInt64

// A Post is one message of an archive or forum. Its slices hold UTF-8, and are
// valid until the next call of the [Parser] that filled it.
type Post struct {
	ID      []byte   // without angle brackets; empty identifies nothing
	Parents [][]byte // ids of its ancestors, the post it answers last
	Thread  []byte   // the thread's id, where the source names one
	Time    int64    // Unix milliseconds, or NoTime
	Author  []byte   // the same bytes for all of one author's posts
	Subject []byte
	Groups  [][]byte // newsgroups, list or forum
	Text    []byte   // what the author wrote; a byte that did not decode stays, or becomes U+FFFD

	// Label is the value of the field that [Options.Label] names.
	Label []byte
	// Code is the program text that the source's markup set apart, unless [Options.KeepCode] leaves it in Text.
	Code []byte
	// Mail marks mail and news, where a post that no one answered is mostly spam.
	Mail bool
	// Tie is its rank among its file's posts of the same time. Unless Ranked is set, the pipeline finds it.
	Tie    uint32
	Ranked bool

	// Counted marks the words of an earlier run, which has left out all that was to go.
	Counted bool

	// Unthreaded marks a post from a source with no threads, such as a chat.
	Unthreaded bool
	// Stamped marks a Time that is only when the post was sent, so that its copies differ in it.
	Stamped bool
	// Dropped says why the post does not count. Other fields may then be unset.
	Dropped Reason
}

// Reset empties the post and keeps its lists' storage.
func (p *Post) Reset() {
	*p = Post{Parents: p.Parents[:0], Groups: p.Groups[:0], Time: NoTime}
}

// A Reason is the name under which a dropped post is counted.
type Reason string

// The reasons for which a post is dropped.
const (
	Malformed    Reason = "malformed"
	TooLarge     Reason = "too_large"
	TooDeep      Reason = "too_deep"
	Deleted      Reason = "deleted"
	Bot          Reason = "bot"
	NotAPost     Reason = "not_a_post"
	NotSelected  Reason = "not_selected"
	OutsideDates Reason = "outside_dates"
	Duplicate    Reason = "duplicate"
	ShortThread  Reason = "short_thread"
	Outlier      Reason = "outlier_thread"
)
