package pipeline

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
)

// Summarise counts the gaps of the corpus, and keeps the words used at least
// minCount times. Only a summary of all words can be joined.
func (c *Corpus) Summarise(ctx context.Context, minCount uint64) (*recur.Summary, error) {
	list := &shortlist{dictionary: c.Dictionary}
	if minCount > 1 && c.uses != nil {
		list = newShortlist(c.Dictionary, func(id uint32) bool { return c.uses[id] >= minCount })
	}
	return c.summarise(ctx, list, minCount)
}

// SummariseAs counts some words and phrases again in another order. The summary can only be fitted.
func (c *Corpus) SummariseAs(ctx context.Context, collation collate.Collation, words []string) (*recur.Summary, error) {
	wanted := make([]bool, c.Dictionary.Words().Len())
	for _, word := range words {
		if id, found := c.Dictionary.Lookup(word); found {
			wanted[id] = true
		}
	}
	view := c.Collated(collation)
	view.OmitSums()
	summary, err := view.summarise(ctx, newShortlist(c.Dictionary, func(id uint32) bool { return wanted[id] }), 1)
	if err != nil || !slices.ContainsFunc(words, c.options.Rules.IsPhrase) {
		return summary, err
	}
	phrases, err := view.Text().Phrases(ctx, words)
	summary.Words = append(summary.Words, phrases...)
	slices.SortFunc(summary.Words, func(a, b recur.Word) int { return strings.Compare(a.Text, b.Text) })
	return summary, err
}

func (c *Corpus) summarise(ctx context.Context, list *shortlist, minCount uint64) (*recur.Summary, error) {
	counter := recur.NewCounter(c.Settings(), list.dictionary, c.options.Workers/2) // what feeds it needs the other half
	if c.omitSums {
		counter.OmitSums()
	}
	view := *c
	view.marked = !c.omitSums
	count := view.countReplay
	if c.threads != nil && c.options.Collation != collate.RandomWords {
		count = view.countPosts
	}
	if err := count(ctx, list, counter); err != nil {
		return nil, err
	}
	return list.finish(counter.Summary(minCount)), nil
}

func (c *Corpus) countReplay(ctx context.Context, list *shortlist, counter *recur.Counter) error {
	var renumbered []uint32
	var thread uint32
	return c.replayWords(ctx, func(p Passage) error {
		if p.Post != nil && p.Post.Thread != thread && c.options.Collation == collate.IntraThread {
			thread = p.Post.Thread
			counter.EndThread()
		}
		if !list.listsAll() {
			renumbered = list.renumber(renumbered[:0], p.IDs)
			p.IDs = renumbered
		}
		counter.Add(p.IDs)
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
	settings := recur.Settings{Rules: o.Rules, Lemmas: o.Lemmas.Checksum()}
	if posts || o.Collation == collate.RandomWords {
		settings.Collation = string(o.Collation)
	}
	if posts {
		settings.MinPosts, settings.KeepQuotes, settings.DropOutliers = cmp.Or(o.MinPosts, 2), o.Posts.KeepQuotes, o.DropOutliers
		settings.MinPostsOfMail, settings.KeepRepeats, settings.KeepCode = o.MinPosts == 0, o.KeepRepeats, o.Posts.KeepCode
	}
	return settings
}
