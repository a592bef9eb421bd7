package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/track"
)

// shuffledWords is how many distinct words can be shuffled in any memory.
const shuffledWords = 1 << 18

// SummariseAs counts some words and phrases again in another order. The summary can only be fitted.
// Where there are many distinct words, a seed shuffles them otherwise than it does for [Corpus.Replay].
func (c *Corpus) SummariseAs(ctx context.Context, collation collate.Collation, words []string) (*recur.Summary, error) {
	view := c.Collated(collation)
	view.OmitSums()
	summary, text, err := view.recount(ctx, Wanted{MinCount: NoWords, Named: words})
	if err != nil || !slices.ContainsFunc(words, c.options.Rules.IsPhrase) {
		return summary, err
	}
	phrases, err := text().Phrases(ctx, words)
	addWords(summary, phrases)
	return summary, err
}

func (c *Corpus) recount(ctx context.Context, wanted Wanted) (*recur.Summary, func() *track.Text, error) {
	if c.options.Collation == collate.RandomWords && c.Dictionary.Words().Len() > shuffledWords {
		var all census
		if err := all.take(ctx, c); err != nil {
			return nil, nil, err
		} else if all.distinct > shuffledWords {
			return c.shuffleNamed(ctx, wanted, all.distinct)
		}
	}
	summary, err := c.SummariseWanted(ctx, wanted)
	return summary, func() *track.Text { return c.TextOf(summary) }, err
}

// shuffleNamed shuffles the text with all other words as one, which places the named ones just as randomly.
func (c *Corpus) shuffleNamed(ctx context.Context, wanted Wanted, distinct int) (*recur.Summary, func() *track.Text, error) {
	list := c.shortlistFor(slices.Collect(maps.Keys(c.idsOf(wanted.Named))), NoWords)
	text, counts := c.Collated(collate.ByThread).Text(), make([]uint64, list.dictionary.Words().Len())
	plain := text.Replay
	err := list.renumbering(plain)(ctx, func(numbers []uint32) {
		for _, number := range numbers {
			counts[number]++
		}
	})
	if err != nil {
		return nil, nil, err
	}
	shuffled := func(ctx context.Context, visit func([]uint32)) error {
		shuffler := collate.NewShuffler(list.dictionary.Words(), slices.Clone(counts), *c.options.Seed)
		return plain(ctx, func(ids []uint32) { shuffler.Deal(ids); visit(ids) })
	}
	text.Dictionary, text.Replay, text.Marked = list.dictionary, shuffled, shuffled
	counter := c.newCounter(list.dictionary)
	err = shuffled(ctx, counter.Add)
	summary := counter.SummaryOf(func(number uint32, _ uint64) bool { return number != unlisted })
	summary.Distinct = distinct
	return summary, func() *track.Text { return text }, cmp.Or(err, c.Dictionary.Err())
}
