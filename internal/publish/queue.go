// Package publish sends an archive's posts to a topic, in time order and keyed by
// thread, so that reading the topic gives what reading the archive gives.
package publish

import (
	"cmp"
	"context"
	"fmt"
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

	threads collate.Threads
	posts   []*collate.Post
	lines   *spill.Buffer
	ends    []int64 // of the lines; a post's Start is its line's number
	options pipeline.Options

	parsers map[string]source.Parser
	post    source.Post
	line    []byte
}

// Load reads and threads all posts. It keeps even a thread of one: which are too
// short is for the topic's reader to say. Close the queue after use.
func Load(ctx context.Context, src source.Source, options pipeline.Options) (*Queue, error) {
	q := &Queue{
		lines: spill.New(cmp.Or(options.Memory, pipeline.DefaultMemory) / 4),
		ends:  []int64{0}, options: options, parsers: map[string]source.Parser{},
	}
	err := pipeline.Parse(ctx, src, token.NewDictionary(), options, q.add)
	if err := cmp.Or(err, options.CheckIDs(q.posts)); err != nil {
		q.Close()
		return nil, err
	}
	q.threads, _ = collate.Thread(q.posts, recur.Settings{MinPosts: 1}, q.Account.Dropped)
	q.posts = q.threads.Order(collate.Arrival, 0)
	q.Account.Threads, q.Account.PostsUsed = len(q.threads), int64(len(q.posts))
	return q, nil
}

// Close releases the temporary file.
func (q *Queue) Close() { q.lines.Close() }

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
	return nil
}

// store parses the record again, as the pipeline keeps only its words.
func (q *Queue) store(post *collate.Post, record source.Record) error {
	name := record.Format.Name()
	if q.parsers[name] == nil {
		q.parsers[name] = record.Format.NewParser(q.options.Posts)
	}
	parser := q.parsers[name]
	if last := len(q.posts) - 1; last < 0 || q.posts[last].Offset != post.Offset || q.posts[last].Origin.File != post.Origin.File ||
		!q.nextEnclosed(parser, post) {
		parser.Parse(record.Data, &q.post)
		q.nextEnclosed(parser, post)
	}
	q.options.Qualify(&q.post, record.File)
	q.post.Ranked = false // lineOf adds the rank, once it is known
	q.line = jsonl.Append(q.line[:0], &q.post)
	_, err := q.lines.Write(q.line[:len(q.line)-1]) // a value needs no line end
	post.Start = int64(len(q.posts))
	q.posts, q.ends = append(q.posts, post), append(q.ends, q.lines.Len())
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
	start, end := q.ends[post.Start], q.ends[post.Start+1]
	line := make([]byte, end-start)
	_, err := q.lines.ReadAt(line, start)
	if post.Tie > 0 {
		line = fmt.Appendf(line[:len(line)-1], `,"tie":%d}`, post.Tie)
	}
	return line, err
}
