package track

import (
	"math/bits"
	"slices"

	"wordburst/pipeline/collate"
)

// A Partition divides a text into parts, none of them empty. A part may come in
// several pieces, as an author's posts do.
type Partition struct {
	Sizes []uint64 // the words in each part, in the order of their first

	pieces []piece
	shift  int
	index  []uint32 // for each 2^shift positions, the piece that holds the first
}

type piece struct {
	end  uint64
	part int
}

// Posts returns the partition of an archive into posts.
func (t *Text) Posts() *Partition {
	return partition(t.Passages, func(p Passage) *collate.Post { return p.Post })
}

// Threads returns the partition of an archive into threads.
func (t *Text) Threads() *Partition {
	return partition(t.Passages, func(p Passage) uint32 { return p.Post.Thread })
}

// Files returns the partition of a text into its files.
func (t *Text) Files() *Partition {
	return partition(t.Passages, func(p Passage) string { return p.File })
}

// Authors returns the partition of an archive by author, and the part that holds
// the posts that name none, or -1.
func (t *Text) Authors() (authors *Partition, nameless int) {
	authors, keys := Divide(t, func(p Passage) collate.Key { return p.Post.Author })
	return authors, slices.Index(keys, 0)
}

// Stretches returns the partition of a text into n equal stretches, or into its
// words if it has fewer.
func Stretches(length uint64, n int) *Partition {
	passages := make([]Passage, n)
	for i := range passages {
		passages[i].End = StretchEnd(length, i, n)
	}
	return partition(passages, func(p Passage) uint64 { return p.End })
}

// StretchEnd returns the last position of the i-th of n equal stretches, from 0.
func StretchEnd(length uint64, i, n int) uint64 {
	return (length*uint64(i+1) + uint64(n-1)) / uint64(n)
}

// Divide returns the partition of a text by a key of its passages, and each part's key.
func Divide[Key comparable](t *Text, keyOf func(Passage) Key) (p *Partition, keys []Key) {
	p, parts := &Partition{}, map[Key]int{}
	var end uint64
	for _, passage := range t.Passages {
		if passage.End == end {
			continue
		}
		key := keyOf(passage)
		part, known := parts[key]
		if !known {
			part = len(p.Sizes)
			parts[key], keys, p.Sizes = part, append(keys, key), append(p.Sizes, 0)
		}
		p.extend(part, end, passage.End)
		end = passage.End
	}
	p.buildIndex(end)
	return p, keys
}

func partition[Key comparable](passages []Passage, keyOf func(Passage) Key) *Partition {
	p, _ := Divide(&Text{Passages: passages}, keyOf)
	return p
}

func (p *Partition) extend(part int, from, to uint64) {
	p.Sizes[part] += to - from
	if last := len(p.pieces) - 1; last >= 0 && p.pieces[last].part == part {
		p.pieces[last].end = to
	} else {
		p.pieces = append(p.pieces, piece{to, part})
	}
}

func (p *Partition) buildIndex(length uint64) {
	p.shift = bits.Len64(length / uint64(4*len(p.pieces)+1))
	for i, piece := range p.pieces {
		for uint64(len(p.index))<<p.shift <= piece.end {
			p.index = append(p.index, uint32(i))
		}
	}
}

func (p *Partition) find(position uint64) piece {
	i := p.index[position>>p.shift]
	for p.pieces[i].end < position {
		i++
	}
	return p.pieces[i]
}

// lead returns the part of the first position, and how many lie in the same piece.
func (p *Partition) lead(positions []uint64) (part, n int) {
	piece := p.find(positions[0])
	for n = 1; n < len(positions) && positions[n] <= piece.end; {
		n++
	}
	return piece.part, n
}
