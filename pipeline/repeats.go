package pipeline

import (
	"cmp"
	"context"
	"io"

	"wordburst/internal/pipeline/repeat"
	"wordburst/internal/spill"
	"wordburst/pipeline/collate"
)

// A batch of posts is about one job for a worker.
const batchWords, batchPosts = 64 << 10, 2 << 10

// An anchoring is some successive posts, made ready for a [repeat.Finder].
type anchoring struct {
	first   int // the number of posts[0]
	posts   []*collate.Post
	decoded []collate.Post // which hold them, if they are on disk
	codes   []repeat.Code
	anchors []repeat.Anchor
	floods  [][]repeat.Span // by post
	ends    []int           // of each post's anchors
}

// A repeating post is one with some spans to lose.
type repeating struct {
	post  *collate.Post
	spans []repeat.Span
}

// A stretch is a post's words in the spool.
type stretch struct {
	start int64
	words int
}

// dropRepeats leaves out of each post what already stood in those before it in time.
func (c *Corpus) dropRepeats(ctx context.Context) error {
	posts := c.threads.Order(collate.Arrival, 0)
	all := size{posts: len(posts)}
	for _, post := range posts {
		all.words += int64(post.Words)
	}
	var found []repeating
	err := c.findRepeats(ctx, all,
		func(a *anchoring) { a.posts = firstPosts(posts[a.first:]) },
		func(number int, spans []repeat.Span) { found = append(found, repeating{posts[number], spans}) })
	words := c.spool.replay(true, nil)
	for _, r := range found {
		if err == nil {
			err = words.read(ctx, r.post.Start, int(r.post.Words))
		}
		if err == nil {
			_, err = c.removeSpans(r.post, words.IDs, r.spans)
		}
	}
	return err
}

// removeSpans takes them out of a post and of its words, which it returns.
func (c *Corpus) removeSpans(post *collate.Post, ids []uint32, spans []repeat.Span) (kept []uint32, err error) {
	kept = repeat.Remove(ids, spans)
	post.Repeated, post.Words = post.Words-uint32(len(kept)), uint32(len(kept))
	if len(kept) > int(spans[0].From) { // else it only ends sooner
		post.Start, err = c.spool.add(kept)
	}
	return kept, err
}

// findRepeats calls next for the posts in order of arrival, until it sets none, and found with the number of each that repeats.
func (c *Corpus) findRepeats(ctx context.Context, all size, next func(*anchoring), found func(number int, spans []repeat.Span)) error {
	if err := spill.Require(c.options.Memory, 50, "finding repeats in so many words (see --repeats)", repeat.FinderBytes(all.words)); err != nil {
		return err
	}
	var codes repeat.Codes
	codes.Update(c.Dictionary.Words())
	finder, stretches := repeat.NewFinder(all.words), spill.NewArray[stretch](c.budget, c.options.Memory/16, all.posts)
	defer stretches.Close()

	var earlier []repeat.Code
	var readErr error
	// These reads are short and far apart, so a cache of blocks would only make them longer.
	replay := &replay{from: c.spool.Buffer, marked: true, visit: func(p Passage) error { earlier = codes.Append(earlier, p.IDs); return nil }}
	history := func(number uint32, from, to int) []repeat.Code {
		post := stretches.Get(int32(number))
		earlier = earlier[:0]
		to = min(to, post.words)
		if from < to {
			readErr = cmp.Or(readErr, replay.play(ctx, post.start+int64(from), to-from))
		}
		return earlier
	}

	done := 0
	produce := func(_ context.Context, a *anchoring) error {
		a.first = done
		next(a)
		done += len(a.posts)
		if len(a.posts) == 0 {
			return io.EOF
		}
		return nil
	}
	newWorker := func() func(*anchoring) error {
		replay := c.spool.replay(true, nil)
		return func(a *anchoring) error {
			a.codes, a.anchors, a.floods, a.ends = a.codes[:0], a.anchors[:0], a.floods[:0], append(a.ends[:0], 0)
			replay.visit = func(p Passage) error {
				start := len(a.codes)
				a.codes = codes.Append(a.codes, p.IDs)
				a.anchors = repeat.AppendAnchors(a.anchors, a.codes[start:])
				a.ends, a.floods = append(a.ends, len(a.anchors)), append(a.floods, repeat.Floods(a.codes[start:]))
				return nil
			}
			return replay.posts(ctx, a.posts)
		}
	}
	stage := c.pass(ctx, "finding repeats")
	defer stage.End()
	consume := func(a *anchoring) error {
		stage.Add(len(a.codes))
		rest := a.codes
		for i, post := range a.posts {
			finder.Prefetch(a.anchors[a.ends[i+1]:a.ends[min(i+2, len(a.posts))]])
			spans := finder.Find(a.floods[i], uint32(a.first+i), rest[:post.Words], a.anchors[a.ends[i]:a.ends[i+1]], history)
			if spans != nil && !post.Counted {
				found(a.first+i, spans)
			}
			stretches.Set(int32(a.first+i), stretch{post.Start, int(post.Words)})
			rest = rest[post.Words:]
		}
		return readErr
	}
	return inOrder(ctx, max(1, c.options.Workers/2), produce, newWorker, consume)
}
