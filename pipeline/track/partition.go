package track

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// A Partition divides a text into parts, none of them empty, in the order of their first words. A part may
// come in several pieces, as an author's posts do. There may be a piece for each post, so it is kept small.
type Partition struct {
	low, high []uint32 // the halves of each piece's last position; high is nil in a text that needs none
	parts     []int32  // by piece
	sizes     []uint64 // by part; like parts, nil while each part is one piece

	shift int
	index []uint32 // for each 2^shift positions, the piece that holds the first
}

// Len returns the number of parts.
func (p *Partition) Len() int {
	if p.parts == nil {
		return len(p.low)
	}
	return len(p.sizes)
}

// Size returns the number of words in a part.
func (p *Partition) Size(part int32) uint64 {
	switch {
	case p.parts != nil:
		return p.sizes[part]
	case part == 0:
		return p.end(0)
	}
	return p.end(int(part)) - p.end(int(part)-1)
}

// Sizes yields each part with its size.
func (p *Partition) Sizes() iter.Seq2[int32, uint64] {
	return func(yield func(int32, uint64) bool) {
		for part := range int32(p.Len()) {
			if !yield(part, p.Size(part)) {
				return
			}
		}
	}
}

func (p *Partition) end(piece int) uint64 {
	if p.high == nil {
		return uint64(p.low[piece])
	}
	return uint64(p.high[piece])<<32 | uint64(p.low[piece])
}

func (p *Partition) partOf(piece int) int32 {
	if p.parts == nil {
		return int32(piece)
	}
	return p.parts[piece]
}

// extend gives a part, which may be the next new one, the words after one position up to another, of so many.
func (p *Partition) extend(part int32, from, to, length uint64) {
	pieces := len(p.low)
	if pieces == 0 || p.partOf(pieces-1) != part {
		p.addPiece(part, from, length)
	}
	last := len(p.low) - 1
	p.low[last] = uint32(to)
	if length > math.MaxUint32 {
		p.high = append(p.high[:last], uint32(to>>32))
	}
	if p.parts != nil {
		p.sizes[part] += to - from
	}
}

func (p *Partition) addPiece(part int32, from, length uint64) {
	const fairSample = 1 << 16
	pieces := len(p.low)
	if p.parts == nil && int(part) < pieces {
		parts := make([]int32, pieces)
		for i, size := range p.Sizes() {
			parts[i], p.sizes = i, append(p.sizes, size)
		}
		p.parts = parts
	}
	more := 1
	if pieces == cap(p.low) && pieces >= fairSample { // growing by steps would hold two copies of nearly all
		more = int(min(float64(length-from)/float64(from), 8)*1.1*float64(pieces)) + 1
	}
	p.low = append(slices.Grow(p.low, more), 0)
	if p.parts != nil {
		p.parts = append(slices.Grow(p.parts, cap(p.low)-pieces), part)
		p.sizes = append(p.sizes, make([]uint64, max(0, int(part)+1-len(p.sizes)))...)
	}
}

func (p *Partition) buildIndex(length uint64) {
	const small = 1 << 19
	entries := max(min(4*len(p.low), small), len(p.low)/2)
	p.shift = bits.Len64(length / uint64(entries+1))
	p.index = make([]uint32, 0, length>>p.shift+1)
	for piece := range p.low {
		for uint64(len(p.index))<<p.shift <= p.end(piece) {
			p.index = append(p.index, uint32(piece))
		}
	}
}

// lead returns the part of the first position, and how many lie in the same piece.
func (p *Partition) lead(positions []uint64) (part int32, n int) {
	piece := int(p.index[positions[0]>>p.shift])
	for p.end(piece) < positions[0] {
		piece++
	}
	end := p.end(piece)
	for n = 1; n < len(positions) && positions[n] <= end; {
		n++
	}
	return p.partOf(piece), n
}
