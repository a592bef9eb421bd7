package pipeline

import (
	"cmp"
	"context"
	"io"
	"math"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// Wanted says which words a summary keeps.
type Wanted struct {
	MinCount uint64
	// Named words, and the words of named phrases, are kept however rare they are.
	Named []string
	// Storable keeps all others too: in memory if they fit, and else as [recur.Summary.Rest].
	Storable bool

	ids map[uint32]bool // of Named, if they have been looked up
}

// NoWords is the MinCount that no word reaches.
const NoWords = math.MaxUint64

// Summarise counts the gaps of the corpus, and keeps the words used at least
// minCount times. Only a summary of all words can be joined.
func (c *Corpus) Summarise(ctx context.Context, minCount uint64) (*recur.Summary, error) {
	return c.SummariseWanted(ctx, Wanted{MinCount: minCount})
}

// SummariseWanted is [Corpus.Summarise] with a further choice of words. It refuses more than fit in memory.
func (c *Corpus) SummariseWanted(ctx context.Context, wanted Wanted) (summary *recur.Summary, err error) {
	view := c.forCounting()
	switch {
	case wanted.MinCount == NoWords && len(wanted.Named) == 0 && !wanted.Storable:
		summary, err = view.countAfterCensus(ctx, wanted, new(census))
	case c.uses != nil && wanted.MinCount > 1 && !wanted.Storable:
		summary, err = view.countByUses(ctx, wanted)
	case c.isUnread() && c.options.Collation != collate.RandomWords, !c.isUnread() && c.hasFewWords():
		summary, err = view.countAtOnce(ctx, wanted)
	default:
		summary, err = view.countAfterCensus(ctx, wanted, new(census))
	}
	return summary, cmp.Or(c.Dictionary.Err(), err)
}

func addWords(summary *recur.Summary, words []recur.Word) {
	summary.Words = append(summary.Words, words...)
	recur.SortWords(summary.Words)
}

func (c *Corpus) isUnread() bool { return !c.HasPosts() && c.text.unread != nil }

func (c *Corpus) forCounting() *Corpus {
	view := *c
	view.marked = !c.omitSums
	return &view
}

func (c *Corpus) newCounter(dictionary *token.Dictionary) *recur.Counter {
	counter := recur.NewCounter(c.Settings(), dictionary, c.options.Workers/2) // what feeds it needs the other half
	if c.omitSums {
		counter.OmitSums()
	}
	return counter
}

// countByUses counts an archive whose words' uses are known, if only with those of its dropped posts.
func (c *Corpus) countByUses(ctx context.Context, wanted Wanted) (*recur.Summary, error) {
	chosen, err := c.choose(wanted, wanted.MinCount, func(yield func(uint32, uint64) bool) {
		for id := 0; id < len(c.uses) && yield(uint32(id), c.uses[id]); {
			id++
		}
	})
	if err != nil {
		return nil, err
	}
	list := newShortlist(c.Dictionary, chosen.ids, len(c.uses))
	summary, err := c.countListed(ctx, list, chosen)
	if err == nil {
		summary.Distinct = list.met()
	}
	return summary, err
}

// countListed leaves Distinct to the caller.
func (c *Corpus) countListed(ctx context.Context, list *shortlist, chosen choice) (*recur.Summary, error) {
	counter := c.newCounter(list.dictionary)
	if err := c.feed(ctx, list, counter); err != nil {
		return nil, err
	}
	return counter.SummaryOf(func(number uint32, uses uint64) bool {
		return number != unlisted && chosen.keeps(chosen.ids[number-1], uses)
	}), nil
}

// feed gives a counter the whole text. A nil list leaves the ids as they are.
func (c *Corpus) feed(ctx context.Context, list *shortlist, counter *recur.Counter) error {
	if c.threads != nil && c.options.Collation != collate.RandomWords {
		return c.countPosts(ctx, list, counter)
	}
	return c.countReplay(ctx, list, counter)
}

func (c *Corpus) countReplay(ctx context.Context, list *shortlist, counter *recur.Counter) error {
	var thread uint32
	return c.replayWords(ctx, func(p Passage) error {
		if p.Post != nil && p.Post.Thread != thread && c.options.Collation == collate.IntraThread {
			thread = p.Post.Thread
			counter.EndThread()
		}
		counter.Add(list.renumber(p.IDs[:0], p.IDs))
		return nil
	})
}

// A gathering is the words of some successive posts, as a [shortlist] numbers them.
type gathering struct {
	posts []*collate.Post
	ids   []uint32
}

// firstPosts returns as many as make one job.
func firstPosts(posts []*collate.Post) []*collate.Post {
	n := 0
	for words := 0; n < len(posts) && words < 128<<10; n++ {
		words += int(posts[n].Words)
	}
	return posts[:n]
}

func (c *Corpus) countPosts(ctx context.Context, list *shortlist, counter *recur.Counter) error {
	unread := c.threads.Order(c.options.Collation, *c.options.Seed)
	produce := func(_ context.Context, g *gathering) error {
		if len(unread) == 0 {
			return io.EOF
		}
		g.posts = firstPosts(unread)
		unread = unread[len(g.posts):]
		return nil
	}
	newWorker := func() func(*gathering) error {
		replay := c.spool.replay(c.marked, nil)
		return func(g *gathering) error {
			g.ids = g.ids[:0]
			replay.visit = func(p Passage) error { g.ids = list.renumber(g.ids, p.IDs); return nil }
			return replay.posts(ctx, g.posts)
		}
	}
	stage := c.pass(ctx, "counting")
	defer stage.End()
	var thread uint32
	consume := func(g *gathering) error {
		stage.Add(len(g.ids))
		if c.options.Collation != collate.IntraThread {
			counter.Add(g.ids)
			return nil
		}
		rest := g.ids
		for _, post := range g.posts {
			if post.Thread != thread {
				thread = post.Thread
				counter.EndThread()
			}
			counter.Add(rest[:post.Words])
			rest = rest[post.Words:]
		}
		return nil
	}
	return inOrder(ctx, max(1, c.options.Workers/2), produce, newWorker, consume)
}

// OmitSums speeds up later summaries, which can then only be fitted. See [recur.Summary.NoSums].
func (c *Corpus) OmitSums() { c.omitSums = true }

// Settings returns the settings of the corpus's summaries.
func (c *Corpus) Settings() recur.Settings { return c.options.Settings(c.HasPosts()) }

// Settings returns the settings of a summary of posts, or of running text.
func (o Options) Settings(posts bool) recur.Settings {
	o = o.withDefaults()
	settings := recur.Settings{Rules: o.Rules, Lemmas: o.Lemmas.Checksum(), Layer: o.Layer}
	if posts || o.Collation == collate.RandomWords {
		settings.Collation = string(o.Collation)
	}
	if posts {
		settings.MinPosts, settings.KeepQuotes, settings.DropOutliers = cmp.Or(o.MinPosts, 2), o.Posts.KeepQuotes, o.DropOutliers
		settings.MinPostsOfMail, settings.KeepRepeats, settings.KeepCode = o.MinPosts == 0, o.KeepRepeats, o.Posts.KeepCode
	}
	return settings
}
