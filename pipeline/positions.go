package pipeline

import (
	"context"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/track"
)

// Text returns the corpus for a second pass. It is nil for running text that has
// not been replayed with [Options.Replayable] set.
func (c *Corpus) Text() *track.Text {
	if !c.HasPosts() && !c.text.isKept {
		return nil
	}
	return &track.Text{
		Dictionary: c.Dictionary, Passages: c.passages(), Memory: c.options.Memory, Rules: c.options.Rules,
		IntraThread: c.Settings().Collation == recur.IntraThread,
		Replay:      c.replayIDs, Marked: c.Marked().replayIDs,
	}
}

func (c *Corpus) replayIDs(ctx context.Context, visit func([]uint32)) error {
	return c.Replay(ctx, func(p Passage) error { visit(p.IDs); return nil })
}

func (c *Corpus) passages() (passages []track.Passage) {
	var end uint64
	if !c.HasPosts() {
		for _, kept := range c.text.kept {
			end += uint64(kept.words)
			passages = append(passages, track.Passage{End: end, File: kept.file})
		}
	}
	for _, post := range c.Threads.Order(c.options.Collation, *c.options.Seed) {
		end += uint64(post.Words)
		passages = append(passages, track.Passage{End: end, File: post.Origin.File, Post: post})
	}
	return passages
}
