// Package sink defines where results go. The packages below it each write one
// kind of output.
package sink

import (
	"context"
	"io"

	"wordburst/internal/atomicfile"
	"wordburst/internal/objects"
	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/table"
)

// A Result is what a command has computed.
type Result struct {
	Table table.Table
	// Summary and Account are nil unless the table is of one corpus's words.
	Summary *recur.Summary
	Account *pipeline.Account
	// Offsets holds, by the address of each input topic, every partition's first offset that is not counted.
	Offsets map[string][]int64
	// WantingLanes says, by partition, which lanes of a group are "stale" or "missing".
	WantingLanes map[string]string
}

// A Sink takes a result in two steps, so that one sink's failure leaves every
// other's last output in place.
type Sink interface {
	// Prepare does all that it can without showing the result. An error means
	// that nothing has changed.
	Prepare(ctx context.Context, result Result) (Pending, error)
}

// A Pending result is ready to be shown.
type Pending interface {
	// Commit shows it. It is called only once every sink has prepared.
	Commit() error
	// Discard releases what is left. It is always called, last.
	Discard()
}

// Write gives a result to all sinks.
func Write(ctx context.Context, result Result, sinks ...Sink) error {
	var prepared []Pending
	for _, sink := range sinks {
		pending, err := sink.Prepare(ctx, result)
		if err != nil {
			return err
		}
		defer pending.Discard()
		prepared = append(prepared, pending)
	}
	for _, pending := range prepared {
		if err := pending.Commit(); err != nil {
			return err
		}
	}
	return nil
}

// An Encoder writes a result in one format.
type Encoder func(io.Writer, Result) error

// File is a sink whose file, or object at s3://BUCKET/KEY, appears whole or not at all.
type File struct {
	Path   string
	Encode Encoder
}

// Prepare implements [Sink].
func (f File) Prepare(ctx context.Context, result Result) (Pending, error) {
	fill := func(w io.Writer) error { return f.Encode(w, result) }
	if objects.IsS3(f.Path) {
		return objects.From(ctx).Prepare(ctx, f.Path, fill)
	}
	return atomicfile.Prepare(ctx, f.Path, fill)
}

// Stream is a sink that writes to an open stream, such as standard output.
type Stream struct {
	To     io.Writer
	Encode Encoder
}

// Prepare implements [Sink].
func (s Stream) Prepare(_ context.Context, result Result) (Pending, error) {
	return Deferred(func() error { return s.Encode(s.To, result) }), nil
}

// Deferred is a [Pending] that does all its work on Commit.
type Deferred func() error

// Commit implements [Pending].
func (d Deferred) Commit() error { return d() }

// Discard implements [Pending].
func (Deferred) Discard() {}
