package track

// A Share is the number of a word's uses in one part.
type Share struct {
	Part int
	Uses uint64
}

// A Tally counts uses by part. The zero value is ready, and it keeps its storage.
type Tally struct {
	uses   []uint64 // by part; all zero between counts
	shares []Share
}

// Count returns the parts that hold any of the positions, in the order of their
// first. The result is valid until the next count.
func (t *Tally) Count(p *Partition, positions []uint64) []Share {
	if len(t.uses) < len(p.Sizes) {
		t.uses = make([]uint64, len(p.Sizes))
	}
	uses, shares := t.uses, t.shares[:0]
	for len(positions) > 0 {
		part, n := p.lead(positions)
		if uses[part] == 0 {
			shares = append(shares, Share{Part: part})
		}
		uses[part] += uint64(n)
		positions = positions[n:]
	}
	for i, share := range shares {
		shares[i].Uses, uses[share.Part] = uses[share.Part], 0
	}
	t.shares = shares
	return shares
}
