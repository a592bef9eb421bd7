package pipeline

import (
	"context"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// Parsed is a batch of posts, read and tokenised.
type Parsed struct {
	// Posts are new for each batch, so they may be kept. Their Start is into IDs.
	Posts   []collate.Post
	IDs     []uint32 // marked with [token.Stop]
	Dropped map[source.Reason]int64
	// Undecodable counts the words dropped from running text. A post has its own count.
	Undecodable int
}

type parseJob struct {
	source.Batch
	Parsed
}

// Parse is the first pass over an archive. It reads posts in parallel, and gives
// visit each batch in the source's order, with the records that it was made from.
func Parse(
	ctx context.Context, src source.Source, dictionary *token.Dictionary, options Options,
	visit func(*Parsed, []source.Record) error,
) error {
	produce := func(ctx context.Context, job *parseJob) error { return src.Next(ctx, &job.Batch) }
	newWorker := func() func(*parseJob) error {
		reader := NewPostReader(dictionary, options)
		return func(job *parseJob) error {
			reader.Read(job.Records, &job.Parsed)
			return dictionary.Err()
		}
	}
	consume := func(job *parseJob) error { return visit(&job.Parsed, job.Records) }
	return inOrder(ctx, options.withDefaults().Workers, produce, newWorker, consume)
}
