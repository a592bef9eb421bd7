package pipeline

import (
	"cmp"
	"context"
	"io"
	"slices"

	"wordburst/internal/pipeline/repeat"
	"wordburst/pipeline/collate"
)

// An anchoring is some successive posts, made ready for a [repeat.Finder].
type anchoring struct {
	first   int // the number of posts[0]
	posts   []*collate.Post
	codes   []repeat.Code
	anchors []repeat.Anchor
	ends    []int // of each post's anchors
}

// A repeating post is one with some spans to lose.
type repeating struct {
	post  *collate.Post
	spans []repeat.Span
}

// dropRepeats leaves out of each post what already stood in those before it in time.
func (c *Corpus) dropRepeats(ctx context.Context) error {
	found, err := c.findRepeats(ctx, c.Threads.Order(collate.Arrival, 0))
	var ids []uint32
	for _, r := range found {
		if err != nil {
			break
		} else if r.post.Counted {
			continue
		}
		ids = slices.Grow(ids[:0], int(r.post.Words))[:r.post.Words]
		if _, err := c.spool.ReadAt(asBytes(ids), r.post.Start*idBytes); err != nil {
			return err
		}
		kept := repeat.Remove(ids, r.spans)
		r.post.Repeated, r.post.Words = r.post.Words-uint32(len(kept)), uint32(len(kept))
		if len(kept) > int(r.spans[0].From) { // else it only ends sooner
			r.post.Start, err = c.spool.add(kept)
		}
	}
	return err
}

func (c *Corpus) findRepeats(ctx context.Context, posts []*collate.Post) (found []repeating, err error) {
	var codes repeat.Codes
	codes.Update(c.Dictionary.Words())
	var words int64
	for _, post := range posts {
		words += int64(post.Words)
	}
	finder := repeat.NewFinder(words)

	var earlier []repeat.Code
	var readErr error
	replay := c.spool.replay(true, func(p Passage) error { earlier = codes.Append(earlier, p.IDs); return nil })
	history := func(number uint32, from, to int) []repeat.Code {
		post := posts[number]
		earlier = earlier[:0]
		to = min(to, int(post.Words))
		if from < to {
			readErr = cmp.Or(readErr, replay.play(ctx, post.Start+int64(from), to-from))
		}
		return earlier
	}

	done := 0
	produce := func(_ context.Context, a *anchoring) error {
		a.first, a.posts = done, firstPosts(posts[done:])
		done += len(a.posts)
		if len(a.posts) == 0 {
			return io.EOF
		}
		return nil
	}
	newWorker := func() func(*anchoring) error {
		replay := c.spool.replay(true, nil)
		return func(a *anchoring) error {
			a.codes, a.anchors, a.ends = a.codes[:0], a.anchors[:0], append(a.ends[:0], 0)
			replay.visit = func(p Passage) error {
				start := len(a.codes)
				a.codes = codes.Append(a.codes, p.IDs)
				a.anchors = repeat.AppendAnchors(a.anchors, a.codes[start:])
				a.ends = append(a.ends, len(a.anchors))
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
			if spans := finder.Find(nil, uint32(a.first+i), rest[:post.Words], a.anchors[a.ends[i]:a.ends[i+1]], history); spans != nil {
				found = append(found, repeating{post, spans})
			}
			rest = rest[post.Words:]
		}
		return readErr
	}
	err = inOrder(ctx, max(1, c.options.Workers/2), produce, newWorker, consume)
	return found, err
}
