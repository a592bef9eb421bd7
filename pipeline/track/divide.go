package track

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"wordburst/internal/spill"
	"wordburst/pipeline/collate"
)

// postBytes is the most that a post takes in a partition.
const postBytes = 12

// spareMemory is what partitions leave.
func (t *Text) spareMemory() int64 { return max(t.Memory/2, t.Memory-2*postBytes*int64(t.Size.Posts)) }

// RequireRoom refuses an archive whose posts are too many to be divided in one way or, if several is set, in several.
func (t *Text) RequireRoom(several bool) error {
	const scatteredThreadBytes = 64
	bytes := int64(t.Size.Posts) * postBytes
	if several {
		bytes *= 2
	}
	if several && !t.Grouped {
		bytes += int64(t.Size.Threads) * scatteredThreadBytes
	}
	return spill.Require(t.Memory, 50, fmt.Sprintf("counting uses by author or thread in %s posts", humanize.Comma(int64(t.Size.Posts))), bytes)
}

// Posts returns the partition of an archive into posts.
func (t *Text) Posts() *Partition {
	part := int32(-1)
	return t.partition(func(Passage) int32 { part++; return part })
}

// Threads returns the partition of an archive into threads.
func (t *Text) Threads() *Partition {
	threads, _ := DivideThreads(t, func(Passage) struct{} { return struct{}{} })
	return threads
}

// Files returns the partition of a text into its files.
func (t *Text) Files() *Partition {
	files, _ := Divide(t, func(p Passage) string { return p.File })
	return files
}

// Authors returns the partition of an archive by author, and the part that holds
// the posts that name none, or -1.
func (t *Text) Authors() (authors *Partition, nameless int32) {
	authors, keys := Divide(t, func(p Passage) collate.Key { return p.Post.Author })
	return authors, int32(slices.Index(keys, 0))
}

// Stretches returns the partition of a text into n equal stretches, or into its
// words if it has fewer.
func Stretches(length uint64, n int) *Partition {
	passages := make([]Passage, n)
	for i := range passages {
		passages[i].End = StretchEnd(length, i, n)
	}
	return (&Text{Passages: slices.All(passages), Size: Size{Words: length}}).Posts()
}

// StretchEnd returns the last position of the i-th of n equal stretches, from 0.
func StretchEnd(length uint64, i, n int) uint64 {
	return (length*uint64(i+1) + uint64(n-1)) / uint64(n)
}

// Divide returns the partition of a text by a key of its passages, and each part's key.
func Divide[Key comparable](t *Text, keyOf func(Passage) Key) (p *Partition, keys []Key) {
	parts := map[Key]int32{}
	p = t.partition(func(passage Passage) int32 {
		key := keyOf(passage)
		part, known := parts[key]
		if !known {
			part = int32(len(keys))
			parts[key], keys = part, append(keys, key)
		}
		return part
	})
	return p, keys
}

// DivideThreads is [Divide] within each thread of an archive. A key must not come back in a thread once another has followed it.
func DivideThreads[Key comparable](t *Text, keyOf func(Passage) Key) (p *Partition, keys []Key) {
	type member struct {
		thread uint32
		key    Key
	}
	var last member
	part, parts := int32(-1), map[member]int32{}
	p = t.partition(func(passage Passage) int32 {
		here := member{passage.Post.Thread, keyOf(passage)}
		if part >= 0 && here == last {
			return part
		}
		known := false
		part, known = parts[here]
		if !known {
			part, keys = int32(len(keys)), append(keys, here.key)
		}
		if !t.Grouped { // else none comes back
			parts[here] = part
		}
		last = here
		return part
	})
	return p, keys
}

// partition asks for the part of each passage that has words.
func (t *Text) partition(partOf func(Passage) int32) *Partition {
	p, end := &Partition{}, uint64(0)
	for _, passage := range t.Passages {
		if passage.End > end {
			p.extend(partOf(passage), end, passage.End, t.Length())
			end = passage.End
		}
	}
	p.buildIndex(end)
	return p
}
