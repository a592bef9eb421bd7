package track

import "slices"

// A Share is the number of a word's uses in one part.
type Share struct {
	Part int32
	Uses uint32
}

// A Tally counts uses by part. The zero value is ready, and it keeps its storage.
type Tally struct {
	uses   []uint32 // by part; all zero between counts
	shares []Share
}

// Count returns the parts that hold any of the positions, in the order of their
// first. The result is valid until the next count.
func (t *Tally) Count(p *Partition, positions []uint64) []Share {
	t.shares = slices.Grow(t.shares[:0], min(len(positions), p.Len()))
	shares := t.shares
	if p.parts == nil {
		for len(positions) > 0 {
			part, n := p.lead(positions)
			shares, positions = append(shares, Share{part, uint32(n)}), positions[n:]
		}
		return shares
	}
	if len(t.uses) < p.Len() {
		t.uses = make([]uint32, p.Len())
	}
	uses := t.uses
	for len(positions) > 0 {
		part, n := p.lead(positions)
		if uses[part] == 0 {
			shares = append(shares, Share{Part: part})
		}
		uses[part] += uint32(n)
		positions = positions[n:]
	}
	for i, share := range shares {
		shares[i].Uses, uses[share.Part] = uses[share.Part], 0
	}
	return shares
}

// Holding returns how many pieces of a partition hold any of the positions. Unlike a tally, it takes no memory.
func (p *Partition) Holding(positions []uint64) (pieces int) {
	for ; len(positions) > 0; pieces++ {
		_, n := p.lead(positions)
		positions = positions[n:]
	}
	return pieces
}
