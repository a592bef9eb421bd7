package pipeline

import (
	"context"

	"wordburst/internal/progress"
)

// pass begins a stage that goes through the words that were kept. Those of dropped posts
// are in its total, so it may end early.
func (c *Corpus) pass(ctx context.Context, name string) *progress.Stage {
	return progress.Count(ctx, name, progress.Words, c.spool.Len()/idBytes)
}

// tracked makes a stage of a replay, unless that is the reading of running text.
func (c *Corpus) tracked(ctx context.Context, visit func(Passage) error) (counting func(Passage) error, end func()) {
	if !c.HasPosts() && c.text.unread != nil {
		return visit, func() {}
	}
	stage := c.pass(ctx, "going through the words")
	return func(p Passage) error {
		stage.Add(len(p.IDs))
		return visit(p)
	}, stage.End
}
