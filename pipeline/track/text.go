// Package track is the second pass over a text: it gathers the positions of each
// word, within a budget of memory, and knows which post or file a position is in.
package track

import (
	"context"
	"iter"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// A Text can be read again.
type Text struct {
	// Replay gives visit all words in order. Several replays may run at a time.
	Replay func(ctx context.Context, visit func(ids []uint32)) error
	// Marked is Replay with [token.Stop] before punctuation. Both visit each passage once.
	Marked     func(ctx context.Context, visit func(ids []uint32)) error
	Rules      token.Rules
	Dictionary *token.Dictionary
	// Passages may come from disk, so they can only be read in order. Their posts may
	// lack the id, parents and group, and each is valid only until the next.
	Passages iter.Seq2[int, Passage]
	Size     Size
	// Grouped is set if each thread's posts stand together.
	Grouped bool
	// IntraThread is set if only the gaps inside a thread count.
	IntraThread bool
	// Memory is the run's budget in bytes. Positions take up to a quarter of it.
	Memory int64

	buffers [lanes][]uint64     // kept from pass to pass, as fresh memory costs more than a replay
	phrases map[string][]uint64 // the positions that [Text.Phrases] found
}

// A Passage is a post, or a stretch of one file. It may hold no words.
type Passage struct {
	End  uint64 // the position of the last word so far
	File string
	Post *collate.Post // nil in running text
}

// A Size is that of a text. Running text has no posts or threads.
type Size struct {
	Words          uint64
	Posts, Threads int
}

// Length returns the number of words.
func (t *Text) Length() uint64 { return t.Size.Words }

// HasPosts reports whether the text is an archive.
func (t *Text) HasPosts() bool { return t.Size.Posts > 0 }

// HasAuthors reports whether any post of an archive names its author.
func (t *Text) HasAuthors() bool {
	for _, p := range t.Passages {
		if p.Post.Author != 0 {
			return true
		}
	}
	return false
}

// PostsAt returns the post at each of some positions of an archive, which ascend.
func (t *Text) PostsAt(positions []uint64) []*collate.Post {
	posts := make([]*collate.Post, 0, len(positions))
	for _, p := range t.Passages {
		if len(posts) == len(positions) {
			break
		} else if positions[len(posts)] > p.End {
			continue
		}
		for kept := new(*p.Post); len(posts) < len(positions) && positions[len(posts)] <= p.End; {
			posts = append(posts, kept)
		}
	}
	return posts
}

// barriers returns the pieces that no gap may leave, or nil.
func (t *Text) barriers() *Partition {
	if t.IntraThread {
		return t.Threads()
	}
	return nil
}

// A Track is all the uses of one word.
type Track struct {
	Positions []uint64 // ascending, from 1
	Length    uint64   // of the text
	// Barriers, unless nil, cut the text into pieces that no gap may leave.
	Barriers *Partition
}

// Runs yields the stretches of positions between which gaps count.
func (t Track) Runs() iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		if t.Barriers == nil {
			yield(t.Positions)
			return
		}
		for rest := t.Positions; len(rest) > 0; {
			_, n := t.Barriers.lead(rest)
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}
