// Package files reads files, folders, objects and streams, through any compression and
// container, and recognises each by its content.
package files

import (
	"cmp"
	"context"
	"io"
	"os"
	"sync/atomic"

	"golang.org/x/text/encoding"

	"wordburst/internal/source/formats"
	"wordburst/source"
)

// Options say how inputs are found and read. The zero value gives the command's defaults.
type Options struct {
	// Formats are tried in order on each file. A file of none of them is text.
	// Nil means all that wordburst knows.
	Formats []source.Format
	// Decoders are tried after them. Nil means all if Formats is nil too.
	Decoders []*source.Decoder
	// Posts and Annotations tell decoders what is wanted. Posts must be those that the pipeline is given.
	Posts       source.Options
	Annotations source.Annotations
	// Force takes every file to be of the first of Formats or Decoders or, without any, text.
	Force bool
	// Encoding reads text that has no byte-order mark. Nil is UTF-8.
	Encoding encoding.Encoding
	// Lossy reads undecodable text as U+FFFD instead of failing.
	Lossy bool
	// Include and Exclude are patterns for the files inside folders and containers.
	// A pattern matches a name, or a path below the folder. With Include, exactly
	// the files that match are read, hidden or not.
	Include, Exclude []string
	// Stdin is the input named "-". Nil is the process's own.
	Stdin io.Reader
	// Ignore, unless nil, picks files and folders on disk to treat as absent.
	Ignore func(path string) bool
	// Memo, unless nil, lists the files for a job: those that it knows are not
	// opened, each is read only up to the size it has now, and streams are refused.
	Memo Memo
	// Memory is the run's budget in bytes, or 0 for 2 GiB. Copies of containers and small files may take
	// a quarter of it, and so may the blocks that are being decompressed.
	Memory int64
}

func (o *Options) formats() []source.Format {
	if o.Formats == nil && !o.Force {
		return formats.Posts
	}
	return o.Formats
}

func (o *Options) decoders() []*source.Decoder {
	if o.Decoders == nil && o.Formats == nil && !o.Force {
		return formats.Decoders
	}
	return o.Decoders
}

func (o *Options) stdin() io.Reader { return cmp.Or[io.Reader](o.Stdin, os.Stdin) }

func (o *Options) memoryShare() int64 { return cmp.Or(o.Memory, source.DefaultMemory) / 4 }

// StateMark is the file that marks a folder as a job's state, which is no input.
const StateMark = "wordburst-job.lock"

// A Kind is what a file holds. One run takes files of one kind.
type Kind string

// The kinds.
const (
	Text    Kind = "text"
	Posts   Kind = "posts"
	Summary Kind = "summary"
)

// A File is one stream of one kind.
type File struct {
	Name   string // a container's member is named as if the container were a folder
	Path   string // where it is on disk, unless it is a member, a stream or an object
	Size   int64  // as stored, or -1 if unknown
	Kind   Kind
	Format source.Format // of posts that need no decoder
	// Tokenised marks annotated text.
	Tokenised bool
	// Start is where reading starts, after decompression and decoding: 0 or a record's offset.
	Start int64

	open       func() (io.ReadCloser, error)
	remote     *remote  // in place of open
	once       bool     // it can be opened only once
	opened     *content // so it stays open after its head was read
	whole      []byte   // a small file, from when it is listed until it is read
	read       atomic.Int64
	foreign    string // why it is of no kind
	compressed bool   // and can be opened again
	empty      bool
	ours       bool // a result of an earlier run

	decoder *source.Decoder
	layout  string // the name of the decoded format, if the file can grow by records
	guessed bool   // as in [source.Decoded]
	recoded bool   // as in [source.Record], once the file is open

	// aheadBudget is the memory for decoding its blocks side by side: none until its turn comes.
	aheadBudget atomic.Int64

	container *File // that it is a member of
	expanded  atomic.Int64

	// These are set only under a memo.
	holder   *File // the file on disk: itself, or its outermost container
	stamp    string
	recalled bool // from the memo, so it has not changed
}

// Open returns the file's content, decompressed.
func (f *File) Open(ctx context.Context) (io.ReadCloser, error) {
	c, err := f.content(ctx)
	if err != nil {
		return nil, err
	}
	return readCloser{c.Reader, closerFunc(c.close)}, nil
}

// A Skipped file was found in a folder or container, and not read.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}
