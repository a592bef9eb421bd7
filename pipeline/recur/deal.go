package recur

// partLength is how many words of the text are dealt out together.
const partLength = 1 << 16

// A hand is a shard's share of a part of the text.
type hand struct {
	words   []uint32 // as the shard numbers them
	offsets []uint16 // in the part
}

// A deal is a part of the text, by shard. Each word is dealt once, so more shards are no more work.
type deal struct {
	hands   [maxShards]hand
	words   [partLength]uint32
	offsets [partLength]uint16
}

// fill deals at most partLength ids to 2^bits shards, by their low bits.
func (d *deal) fill(ids []uint32, bits uint32) {
	mask := uint32(1)<<bits - 1
	var next [maxShards]uint32
	for _, id := range ids {
		next[id&mask%maxShards]++
	}
	var start uint32
	for shard, n := range next {
		d.hands[shard] = hand{d.words[start : start+n], d.offsets[start : start+n]}
		next[shard], start = start, start+n
	}
	for offset, id := range ids {
		place := &next[id&mask%maxShards]
		d.words[uint16(*place)], d.offsets[uint16(*place)] = id>>(bits&31), uint16(offset)
		*place++
	}
}
