// Package publish sends an archive's posts to a topic, in time order and keyed by
// thread, so that reading the topic gives what reading the archive gives.
package publish

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"slices"

	"wordburst/internal/spill"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
	"wordburst/source"
	"wordburst/source/jsonl"
)

// A Queue holds an archive's posts, cleaned and in order.
type Queue struct {
	// Account counts as used the posts that are in the queue.
	Account pipeline.PostAccount

	budget  *spill.Budget
	pool    *collate.Pool
	batches int
	posts   iter.Seq[*collate.Post] // in order of arrival
	threads *collate.ThreadNames
	lines   *spill.Buffer // each after its length; a post's Start is the place of that
	reader  io.ReaderAt
	options pipeline.Options

	last    collate.Post // to be stored
	parsers map[string]source.Parser
	post    source.Post
	line    []byte
}

const lengthBytes = 4

// Load reads and threads all posts. It keeps even a thread of one: which are too
// short is for the topic's reader to say. Close the queue after use.
func Load(ctx context.Context, src source.Source, options pipeline.Options) (*Queue, error) {
	budget := &spill.Budget{Memory: cmp.Or(options.Memory, pipeline.DefaultMemory)}
	q := &Queue{budget: budget, pool: collate.NewPool(budget), lines: spill.New(budget.Memory / 4), options: options, parsers: map[string]source.Parser{}}
	defer context.AfterFunc(ctx, func() { budget.Fail(ctx.Err()) })()
	dictionary := token.NewDictionaryWithin(budget.Memory)
	defer dictionary.Close()
	err := pipeline.Parse(ctx, src, dictionary, options, q.add)
	if err == nil {
		err = options.CheckIDs(q.pool)
	}
	if err == nil {
		q.thread()
		err = budget.Err()
	}
	if err != nil {
		q.Close()
		return nil, err
	}
	return q, nil
}

func (q *Queue) thread() {
	q.threads, q.reader = collate.NewThreadNames(q.budget, int(q.Account.PostsRead)), q.lines.Reader(q.budget.Memory/16)
	q.posts = q.pool.Arrivals(recur.Settings{MinPosts: 1}, q.Account.Dropped, func(post *collate.Post) {
		q.threads.Add(post)
		q.Account.Threads, q.Account.PostsUsed = max(q.Account.Threads, int(post.Thread)+1), q.Account.PostsUsed+1
	})
}

// Close releases the temporary files.
func (q *Queue) Close() {
	if q.threads != nil {
		q.threads.Close()
	}
	q.lines.Close()
	q.budget.Close()
}

func (q *Queue) add(parsed *pipeline.Parsed, records []source.Record) error {
	q.Account.Read(parsed)
	for i := range parsed.Posts {
		post := &parsed.Posts[i]
		at := slices.IndexFunc(records, func(r source.Record) bool { return r.Offset == post.Offset && r.File == post.Origin.File })
		if err := q.store(post, records[at]); err != nil {
			return err
		}
		records = records[at:] // a digest's may serve again
	}
	q.batches++
	return q.pool.Put(q.batches-1, parsed.Posts, q.lines.InMemory())
}

// store parses the record again, as the pipeline keeps only its words.
func (q *Queue) store(post *collate.Post, record source.Record) error {
	name := record.Format.Name()
	if q.parsers[name] == nil {
		q.parsers[name] = record.Format.NewParser(q.options.Posts)
	}
	parser := q.parsers[name]
	if q.last.Origin == nil || q.last.Offset != post.Offset || q.last.Origin.File != post.Origin.File || !q.nextEnclosed(parser, post) {
		parser.Parse(record.Data, &q.post)
		q.nextEnclosed(parser, post)
	}
	q.options.Qualify(&q.post, record.File)
	q.post.Ranked = false // lineOf adds the rank, once it is known
	q.line = jsonl.Append(append(q.line[:0], make([]byte, lengthBytes)...), &q.post)
	q.line = q.line[:len(q.line)-1] // a value needs no line end
	binary.LittleEndian.PutUint32(q.line, uint32(len(q.line)-lengthBytes))
	post.Start, q.last = q.lines.Len(), *post
	_, err := q.lines.Write(q.line)
	return err
}

// nextEnclosed goes on through a digest to post. One that was dropped for its date has another time.
func (q *Queue) nextEnclosed(parser source.Parser, post *collate.Post) bool {
	for source.NextEnclosed(parser, &q.post) {
		if q.post.Dropped == "" && q.post.Time == post.Time {
			return true
		}
	}
	return false
}

func (q *Queue) lineOf(post *collate.Post) ([]byte, error) {
	var length [lengthBytes]byte
	if _, err := q.reader.ReadAt(length[:], post.Start); err != nil {
		return nil, err
	}
	line := make([]byte, binary.LittleEndian.Uint32(length[:]))
	_, err := q.reader.ReadAt(line, post.Start+lengthBytes)
	if post.Tie > 0 {
		line = fmt.Appendf(line[:len(line)-1], `,"tie":%d}`, post.Tie)
	}
	return line, err
}
