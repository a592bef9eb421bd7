package pipeline

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"wordburst/pipeline/token"
	"wordburst/source"
)

// A PostEncoder appends a post to dst.
type PostEncoder func(dst []byte, post *source.Post) []byte

// WriteCleaned writes a source as it is just before it is split into words: running text as text, and
// posts as encoded, those that are dropped too. It returns the number of posts. If by
// names the file or a field, that takes the place of each post's group.
func WriteCleaned(ctx context.Context, src source.Source, options Options, by Slicing, encode PostEncoder, w io.Writer) (posts int64, err error) {
	c := cleaner{
		PostReader: NewPostReader(token.NewDictionary(), options), by: by, encode: encode,
		out: bufio.NewWriterSize(w, 64<<10), ties: map[int64]uint32{},
	}
	for batch := new(source.Batch); ; {
		if err := src.Next(ctx, batch); errors.Is(err, io.EOF) {
			return c.posts, c.out.Flush()
		} else if err != nil {
			return 0, err
		}
		for i := range batch.Records {
			c.write(&batch.Records[i], src.HasPosts())
		}
		if err := c.out.Flush(); err != nil { // the writer keeps its first error
			return 0, err
		}
	}
}

type cleaner struct {
	*PostReader
	by       Slicing
	encode   PostEncoder
	out      *bufio.Writer
	lastFile string
	ties     map[int64]uint32 // how many of the file's posts have had each time
	posts    int64
}

func (c *cleaner) write(record *source.Record, isPost bool) {
	if record.File != c.lastFile {
		if !isPost && c.lastFile != "" {
			_, _ = c.out.WriteString("\n\n")
		}
		c.lastFile = record.File
		clear(c.ties)
	}
	if !isPost {
		_, _ = c.out.Write(record.Data)
		return
	}
	for more := c.parse(record); more; more = c.nextEnclosed(record) {
		post := c.cleaned(record.File)
		_, _ = c.out.Write(c.encode(c.out.AvailableBuffer(), &post))
		c.posts++
	}
}

func (c *cleaner) cleaned(file string) source.Post {
	post := c.post
	if post.Dropped != "" {
		return source.Post{Dropped: post.Dropped, Time: source.NoTime, Unthreaded: true}
	}
	c.prose.reset()
	c.code.reset()
	c.keepText()
	post.Text, post.Code = bytes.TrimSpace(c.prose.bytes), bytes.TrimSpace(c.code.bytes)
	if !post.Ranked { // a rank is within its file, and all files now become one
		post.Tie, post.Ranked = c.ties[post.Time], true
		c.ties[post.Time]++
	}
	if c.by == ByFile {
		post.Groups = [][]byte{[]byte(file)}
	} else if field := c.by.field(); field != "" {
		post.Groups = slices.DeleteFunc([][]byte{labelOf(&post, field)}, func(label []byte) bool { return len(label) == 0 })
	}
	return post
}
