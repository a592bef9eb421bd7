package pipeline

import (
	"context"
	"slices"
	"sync"

	"wordburst/internal/progress"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// An Archive gathers parsed posts until all are there and can be collated.
type Archive struct {
	corpus *Corpus
	posts  []*collate.Post
}

// NewArchive returns an empty archive. Close it, or the corpus that it becomes.
func NewArchive(options Options) *Archive {
	c := newCorpus(options)
	c.Account.PostAccount = &PostAccount{Dropped: map[source.Reason]int64{}}
	return &Archive{corpus: c}
}

// Dictionary returns the dictionary that the added words must be numbered by.
func (a *Archive) Dictionary() *token.Dictionary { return a.corpus.Dictionary }

// Add takes over a batch's posts.
func (a *Archive) Add(parsed *Parsed) error {
	_, err := a.store(parsed)
	a.list(parsed.Posts)
	return err
}

func (a *Archive) list(posts []collate.Post) {
	for i := range posts {
		a.posts = append(a.posts, &posts[i])
	}
}

// store spools and counts a batch, and returns the place of its first word.
func (a *Archive) store(parsed *Parsed) (start int64, err error) {
	a.corpus.lemmas.Apply(a.corpus.Dictionary, parsed.IDs)
	start, err = a.corpus.spool.add(parsed.IDs)
	a.corpus.Account.Read(parsed)
	for i := range parsed.Posts {
		parsed.Posts[i].Start += start
	}

	return start, err
}

// Close releases the archive's temporary file.
func (a *Archive) Close() { a.corpus.Close() }

// Collate threads the posts, and returns them as a corpus.
func (a *Archive) Collate(ctx context.Context) (*Corpus, error) {
	defer progress.Begin(ctx, "threading").End()
	c := a.corpus
	if err := c.options.CheckIDs(a.posts); err != nil {
		return nil, err
	}
	var threading sync.WaitGroup // it leaves a core idle
	threading.Go(func() {
		c.Threads, c.Account.ShortThreadWords = collate.Thread(a.posts, c.Settings(), c.Account.Dropped)
	})
	var err error
	if !c.options.NoSummary {
		c.uses, err = c.countUses(ctx, c.spool.replayAll)
	}
	threading.Wait()
	if err == nil && c.options.DropOutliers {
		err = c.dropOutliers(ctx)
	}
	if err == nil && !c.options.KeepRepeats {
		err = c.dropRepeats(ctx)
	}
	if err != nil {
		return nil, err
	}
	c.Account.useThreads(c.Threads)
	return c, nil
}

func (c *Corpus) dropOutliers(ctx context.Context) error {
	counts, err := c.countUses(ctx, c.Collated(collate.ByThread).Replay)
	if err != nil {
		return err
	}
	test := collate.NewOutlierTest(c.Dictionary.Words(), counts)
	replay := c.spool.replay(false, func(p Passage) error { test.Add(p.IDs); return nil })
	c.Threads = slices.DeleteFunc(c.Threads, func(thread []*collate.Post) bool {
		if err == nil {
			err = replay.posts(ctx, thread)
		}
		outlying := test.EndThread()
		if outlying {
			c.Account.addOutlier(thread)
		}
		return outlying
	})
	for i, thread := range c.Threads {
		for _, post := range thread {
			post.Thread = uint32(i)
		}
	}
	return err
}
