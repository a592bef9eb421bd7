package pipeline

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"wordburst/internal/spill"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// WriteWords writes the words exactly as they are counted, one on each line, and
// returns how many there were, and how many distinct ones.
func (c *Corpus) WriteWords(ctx context.Context, w io.Writer) (length uint64, distinct int, err error) {
	return c.write(ctx, w, func(line []byte, p Passage, words token.Words) ([]byte, error) {
		return words.Append(line, p.IDs, '\n'), nil
	})
}

// A postRecord shows how a post was threaded and cleaned.
type postRecord struct {
	ID       string `json:"id"`
	Thread   string `json:"thread"`
	Time     string `json:"time,omitempty"`
	Tie      uint32 `json:"tie"` // among all posts of its time, so that reading these back needs no parents
	Mail     bool   `json:"mail,omitempty"`
	Author   string `json:"author,omitempty"` // a hash
	File     string `json:"file"`
	Offset   int64  `json:"offset"`
	Code     uint32 `json:"code_words"`
	Repeated uint32 `json:"repeated_words"`
	Words    string `json:"words"`
}

// WritePosts is like [Corpus.WriteWords], but writes a line of JSON for each post of an archive.
func (c *Corpus) WritePosts(ctx context.Context, w io.Writer) (length uint64, distinct int, err error) {
	threads := collate.NewThreadNames(c.budget, c.Account.Threads)
	defer threads.Close()
	ties := spill.NewArray[uint32](c.budget, c.options.Memory/16, int(c.Account.PostsRead)) // by rank
	defer ties.Close()
	var first *collate.Post // of its time
	for post := range c.postsIn(collate.Arrival, false) {
		if first == nil || post.Time != first.Time {
			first = post
		}
		threads.Add(post)
		ties.Set(int32(post.Rank), post.Rank-first.Rank)
	}
	return c.write(ctx, w, func(line []byte, p Passage, words token.Words) ([]byte, error) {
		thread, err := threads.Of(p.Post)
		text := words.Append(line, p.IDs, ' ')
		record := postRecord{
			ID: p.Post.ID, Thread: thread, File: p.File, Offset: p.Post.Offset,
			Tie: ties.Get(int32(p.Post.Rank)), Mail: p.Post.Mail, Code: p.Post.Code, Repeated: p.Post.Repeated, Words: string(text[:max(0, len(text)-1)]),
		}
		if p.Post.Author != 0 {
			record.Author = fmt.Sprintf("%016x", p.Post.Author)
		}
		if p.Post.Time != source.NoTime {
			record.Time = time.UnixMilli(p.Post.Time).UTC().Format(time.RFC3339Nano)
		}
		line, _ = json.Marshal(record) // strings and numbers cannot fail
		return append(line, '\n'), err
	})
}

func (c *Corpus) write(
	ctx context.Context, w io.Writer, format func([]byte, Passage, token.Words) ([]byte, error),
) (length uint64, distinct int, err error) {
	buffered := bufio.NewWriterSize(w, 64<<10)
	var line, seen []byte
	err = c.Replay(ctx, func(p Passage) (err error) {
		words := c.Dictionary.Words()
		seen = append(seen, make([]byte, words.Len()-len(seen))...)
		for _, id := range p.IDs {
			distinct += int(1 - seen[id])
			seen[id] = 1
		}
		length += uint64(len(p.IDs))
		line, err = format(line[:0], p, words)
		if err == nil {
			_, err = buffered.Write(line)
		}
		return err
	})
	if err != nil {
		return 0, 0, err
	}
	return length, distinct, buffered.Flush()
}
