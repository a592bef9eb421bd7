package pipeline

import (
	"context"
	"sync"

	"wordburst/internal/progress"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// An Archive gathers parsed posts until all are there and can be collated.
type Archive struct {
	corpus *Corpus
	pool   *collate.Pool
	added  int // batches
}

// NewArchive returns an empty archive. Close it, or the corpus that it becomes.
func NewArchive(options Options) *Archive {
	c := newCorpus(options)
	c.Account.PostAccount = &PostAccount{Dropped: map[source.Reason]int64{}}
	return &Archive{corpus: c, pool: collate.NewPool(c.budget)}
}

// Dictionary returns the dictionary that the added words must be numbered by.
func (a *Archive) Dictionary() *token.Dictionary { return a.corpus.Dictionary }

// Add takes over a batch's posts.
func (a *Archive) Add(parsed *Parsed) error {
	_, err := a.store(a.added, parsed)
	a.added++
	return err
}

// store spools and counts a batch, and returns the place of its first word.
func (a *Archive) store(place int, parsed *Parsed) (start int64, err error) {
	c := a.corpus
	c.lemmas.Apply(c.Dictionary, parsed.IDs)
	start, err = c.spool.add(parsed.IDs)
	if err != nil {
		return 0, err
	}
	c.Account.Read(parsed)
	for i := range parsed.Posts {
		parsed.Posts[i].Start += start
	}
	err = a.pool.Put(place, parsed.Posts, c.spool.InMemory())
	if a.pool.Log != nil || c.Dictionary.Overflows() {
		c.spool.Spill() // sorting needs its memory, and so do rare words
	}
	return start, err
}

// Close releases the archive's temporary files.
func (a *Archive) Close() { a.corpus.Close() }

// Collate threads the posts, and returns them as a corpus.
func (a *Archive) Collate(ctx context.Context) (*Corpus, error) {
	defer progress.Begin(ctx, "threading").End()
	c := a.corpus
	defer context.AfterFunc(ctx, func() { c.budget.Fail(ctx.Err()) })()
	err := c.options.CheckIDs(a.pool)
	if err == nil && a.pool.Log != nil {
		err = c.collateOnDisk(ctx, a.pool.Log)
	} else if err == nil {
		err = c.collateInMemory(ctx, a.pool.Posts())
	}
	if err == nil {
		err = c.Err()
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Corpus) collateInMemory(ctx context.Context, posts []*collate.Post) error {
	err := c.countUsesBeside(ctx, func() {
		c.threads, c.Account.ShortThreadWords = collate.Thread(posts, c.Settings(), c.Account.Dropped)
	})
	if err == nil && c.options.DropOutliers {
		err = c.dropOutliers(ctx)
	}
	if err == nil && !c.options.KeepRepeats {
		err = c.dropRepeats(ctx)
	}
	c.Account.Threads = len(c.threads)
	for post := range c.Posts() {
		c.Account.Use(&c.Account.WordAccount, post.Time, post.LeftOut)
	}
	return err
}

// countUsesBeside takes the core that threading leaves idle.
func (c *Corpus) countUsesBeside(ctx context.Context, thread func()) (err error) {
	var threading sync.WaitGroup
	defer threading.Wait()
	threading.Go(thread)
	if !c.options.NoSummary && !c.Dictionary.Overflows() {
		c.uses, err = c.countUses(ctx, c.spool.replayAll)
	}
	return err
}
