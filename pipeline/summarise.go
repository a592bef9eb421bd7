package pipeline

import (
	"context"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
)

// Summarise counts the gaps of the corpus, and keeps the words used at least
// minCount times. Only a summary of all words can be joined.
func (c *Corpus) Summarise(ctx context.Context, minCount uint64) (*recur.Summary, error) {
	cores := c.options.Workers
	if !c.HasPosts() && c.text.unread != nil {
		cores /= 2 // the tokenizers need the rest
	}
	counter := recur.NewCounter(c.Settings(), c.Dictionary, cores)
	if c.omitSums {
		counter.OmitSums()
	}
	var thread uint32
	err := c.Replay(ctx, func(p Passage) error {
		if p.Post != nil && p.Post.Thread != thread {
			thread = p.Post.Thread
			counter.EndThread()
		}
		counter.Add(p.IDs)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return counter.Summary(minCount), nil
}

// OmitSums speeds up later summaries, which can then only be fitted. See [recur.Summary.NoSums].
func (c *Corpus) OmitSums() { c.omitSums = true }

// Settings returns the settings of the corpus's summaries.
func (c *Corpus) Settings() recur.Settings { return c.options.Settings(c.HasPosts()) }

// Settings returns the settings of a summary of posts, or of running text.
func (o Options) Settings(posts bool) recur.Settings {
	o = o.withDefaults()
	settings := recur.Settings{Rules: o.Rules}
	if posts || o.Collation == collate.RandomWords {
		settings.Collation = string(o.Collation)
	}
	if posts {
		settings.MinPosts, settings.KeepQuotes, settings.DropOutliers = o.MinPosts, o.Posts.KeepQuotes, o.DropOutliers
	}
	return settings
}
