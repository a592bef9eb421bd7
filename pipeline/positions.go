package pipeline

import (
	"context"
	"iter"
	"slices"

	"wordburst/pipeline/collate"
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
		Dictionary: c.Dictionary, Passages: c.passagesWith(c.postsIn(c.options.Collation, true)), Size: c.Size(), Memory: c.options.Memory, Rules: c.options.Rules,
		Grouped:     c.options.Collation != collate.Arrival && c.options.Collation != collate.RandomPosts,
		IntraThread: c.Settings().Collation == recur.IntraThread,
		Replay:      c.replayIDs, Marked: c.Marked().replayIDs,
	}
}

// Size returns that of an archive, or of running text that has been kept.
func (c *Corpus) Size() (size track.Size) {
	switch {
	case c.onDisk != nil:
		return track.Size{Words: uint64(c.onDisk.words), Posts: c.onDisk.posts, Threads: c.onDisk.threads}
	case c.HasPosts():
		size.Threads = len(c.threads)
		for post := range c.Posts() {
			size.Words, size.Posts = size.Words+uint64(post.Words), size.Posts+1
		}
	default:
		for _, kept := range c.text.kept {
			size.Words += uint64(kept.words)
		}
	}
	return size
}

func (c *Corpus) replayIDs(ctx context.Context, visit func([]uint32)) error {
	return c.replayWords(ctx, func(p Passage) error { visit(p.IDs); return nil })
}

// replayWords is [Corpus.Replay] for those who need the posts only to find where gaps must end.
func (c *Corpus) replayWords(ctx context.Context, visit func(Passage) error) error {
	if c.onDisk == nil || c.options.Collation == collate.RandomWords || c.options.Collation == collate.IntraThread {
		return c.Replay(ctx, visit)
	}
	visit, end := c.tracked(ctx, visit)
	defer end()
	return c.onDisk.replay(ctx, c.options.Collation, c.marked, false, visit)
}

// Posts yields an archive's posts by thread, without their words. Check [Corpus.Err] afterwards.
func (c *Corpus) Posts() iter.Seq[*collate.Post] { return c.postsIn(collate.ByThread, false) }

func (c *Corpus) postsIn(collation collate.Collation, brief bool) iter.Seq[*collate.Post] {
	if c.onDisk != nil {
		return c.onDisk.all(collation, brief)
	}
	return slices.Values(c.threads.Order(collation, *c.options.Seed))
}

func (c *Corpus) passages() iter.Seq2[int, track.Passage] {
	return c.passagesWith(c.postsIn(c.options.Collation, false))
}

func (c *Corpus) passagesWith(posts iter.Seq[*collate.Post]) iter.Seq2[int, track.Passage] {
	return func(yield func(int, track.Passage) bool) {
		i, end := 0, uint64(0)
		next := func(words int, file string, post *collate.Post) bool {
			i, end = i+1, end+uint64(words)
			return yield(i-1, track.Passage{End: end, File: file, Post: post})
		}
		for post := range posts {
			if !next(int(post.Words), post.Origin.File, post) {
				return
			}
		}
		for more := !c.HasPosts(); more && i < len(c.text.kept); {
			more = next(c.text.kept[i].words, c.text.kept[i].file, nil)
		}
	}
}
