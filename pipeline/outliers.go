package pipeline

import (
	"context"
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/source"
)

// outliers are the numbers of some threads, in order.
type outliers []uint32

// findOutliers also counts their posts as dropped.
func (c *Corpus) findOutliers(ctx context.Context) (found outliers, err error) {
	byThread := c.Collated(collate.ByThread)
	counts, err := c.countUses(ctx, byThread.Replay)
	if err != nil {
		return nil, err
	}
	test := collate.NewOutlierTest(c.Dictionary.Words(), counts)
	var thread Outlier
	var number uint32
	endThread := func() {
		if test.EndThread() {
			found, c.Account.Outliers = append(found, number), append(c.Account.Outliers, thread)
			c.Account.Dropped[source.Outlier] += int64(thread.Posts)
		}
	}
	err = byThread.Replay(ctx, func(p Passage) error {
		if p.Post.Thread != number || thread.Posts == 0 {
			endThread()
			number, thread = p.Post.Thread, Outlier{Thread: p.Post.Name()}
		}
		thread.Posts, thread.Words = thread.Posts+1, thread.Words+int64(len(p.IDs))
		test.Add(p.IDs)
		return nil
	})
	endThread()
	return found, err
}

// keep reports whether a post is in no outlier, and then numbers its thread as if there were none.
func (o outliers) keep(post *collate.Post) bool {
	before, outlying := slices.BinarySearch(o, post.Thread)
	post.Thread -= uint32(before)
	return !outlying
}

func (c *Corpus) dropOutliers(ctx context.Context) error {
	found, err := c.findOutliers(ctx)
	c.threads = slices.DeleteFunc(c.threads, func(thread []*collate.Post) (outlying bool) {
		for _, post := range thread {
			outlying = !found.keep(post)
		}
		return outlying
	})
	return err
}
