package recur

import "bytes"

// A shard counts the gaps of its share of the vocabulary.
type shard struct {
	tallies paged[tally]
	details paged[detail]
	dense   paged[denseBins]
	// carried holds what the small counters cannot: each 2¹⁶ gaps of one bin, and
	// gaps beyond the last dense bin.
	carried map[uint32]Histogram

	picked  [stride]uint32
	offsets [stride]uint16
}

// A tally is the cache line that every use of a word touches.
type tally struct {
	last, lastGap     uint64
	squares, products Uint128
	skipped           uint64 // the length of gaps that crossed a barrier
	dense             uint32 // 1 + the index of the word's dense bins, once it has earned them
}

// A detail is the rest of a word's state. Most words are rare, and fill few bins.
type detail struct {
	first, firstGap uint64
	starts          uint64 // uses that end no gap
	counts          [13]uint16
	bins            [13]uint8
	binsUsed        uint8
}

// denseBins reaches gaps of 10¹⁰.
type denseBins [256]uint16

// pick returns the shard's own words among ids, and their offsets.
func (s *shard) pick(ids []uint32, index uint32, shardBits int) ([]uint32, []uint16) {
	n, mask := uint(0), uint32(1)<<shardBits-1
	for i, id := range ids {
		s.picked[n%stride], s.offsets[n%stride] = id>>(shardBits&31), uint16(i)
		n += uint((id&mask ^ index - 1) >> 31) // without a branch to mispredict
	}
	return s.picked[:n], s.offsets[:n]
}

// add records a use of each word, at position first plus its offset.
func (s *shard) add(ids []uint32, offsets []uint16, first, barrier uint64) {
	offsets = offsets[:len(ids)]
	for i, id := range ids {
		if id >= s.tallies.length {
			s.tallies.grow(id + 1)
			s.details.grow(id + 1)
		}
		t, position := s.tallies.at(id), first+uint64(offsets[i])
		if t.last <= barrier {
			s.start(id, position)
			continue
		}
		gap := position - t.last
		t.squares = t.squares.plus(product(gap, gap))
		t.products = t.products.plus(product(gap, t.lastGap))
		t.last, t.lastGap = position, gap

		bin := uint(BinOf(gap))
		if t.dense == 0 || bin >= uint(len(denseBins{})) {
			s.addRare(id, bin, gap)
			continue
		}
		s.increment(&s.dense.at(t.dense - 1)[bin], id, bin)
	}
}

func (s *shard) start(id uint32, position uint64) {
	t, d := s.tallies.at(id), s.details.at(id)
	if d.starts == 0 {
		d.first = position
	} else {
		t.skipped += position - t.last
	}
	d.starts++
	t.last = position
}

func (s *shard) increment(count *uint16, id uint32, bin uint) {
	if *count++; *count == 0 {
		s.carry(id, bin, 1<<16)
	}
}

func (s *shard) carry(id uint32, bin uint, count uint64) {
	s.carried[id] = sum(append(s.carried[id], Bin{int(bin), count}))
}

// addRare counts a gap that has no dense bin.
func (s *shard) addRare(id uint32, bin uint, gap uint64) {
	d := s.details.at(id)
	if d.firstGap == 0 {
		d.firstGap = gap
	}
	if bin >= uint(len(denseBins{})) {
		s.carry(id, bin, 1)
	} else if i := bytes.IndexByte(d.bins[:d.binsUsed], byte(bin)); i >= 0 {
		s.increment(&d.counts[i], id, bin)
	} else if int(d.binsUsed) < len(d.bins) {
		d.bins[d.binsUsed], d.counts[d.binsUsed] = byte(bin), 1
		d.binsUsed++
	} else {
		s.dense.grow(s.dense.length + 1)
		s.tallies.at(id).dense = s.dense.length
		s.dense.at(s.dense.length - 1)[bin] = 1
	}
}

func (s *shard) count(id uint32) uint64 {
	if id >= s.tallies.length {
		return 0
	}
	d := s.details.at(id)
	count := d.starts + s.carried[id].Total() + total(d.counts[:])
	if dense := s.tallies.at(id).dense; dense != 0 {
		count += total(s.dense.at(dense - 1)[:])
	}
	return count
}

func total(counts []uint16) (n uint64) {
	for _, count := range counts {
		n += uint64(count)
	}
	return n
}

// word returns all but the text and count of a word that has been used.
func (s *shard) word(id uint32) Word {
	t, d := s.tallies.at(id), s.details.at(id)
	return Word{
		First: d.first, Last: t.last, FirstGap: d.firstGap, LastGap: t.lastGap,
		Gaps: s.histogram(id), Sum: t.last - d.first - t.skipped, Squares: t.squares, Products: t.products,
	}
}

func (s *shard) histogram(id uint32) Histogram {
	t, d := s.tallies.at(id), s.details.at(id)
	var buffer [len(denseBins{})]Bin
	bins := buffer[:0]
	if t.dense != 0 {
		counts := *s.dense.at(t.dense - 1)
		for bin, count := range counts {
			if count != 0 {
				bins = append(bins, Bin{bin, uint64(count)})
			}
		}
	}
	for i, bin := range d.bins[:d.binsUsed] {
		bins = append(bins, Bin{int(bin), uint64(d.counts[i])})
	}
	return append(Histogram(nil), sum(append(bins, s.carried[id]...))...)
}
