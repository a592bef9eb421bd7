package token

import "wordburst/internal/hugepage"

const (
	bucketBits = 17
	keyBytes   = 28
	maxLists   = 1 << 20
)

// An outcome is what the rules make of a stretch: 0 for no word, 1 + the id of
// its one word, or a flag and the place of a list.
type outcome = uint32

const several outcome = 1 << 31 // the rest is an index into cache.lists

// An entry's key is a stretch, XORed with spaces so that no byte of it is zero,
// then zeros. Only stretches shorter than a key are stored, so a longer one matches none.
type entry struct {
	key     [keyBytes]byte
	outcome outcome
}

// buckets has a fixed size, so endless junk cannot grow it. A bucket is one cache line.
type buckets [1 << bucketBits][2]entry

// A cache remembers the outcomes of recent stretches.
type cache struct {
	buckets *buckets
	lists   []uint32 // each is a length, a count of undecodable runs, then ids
}

func newCache() cache {
	return cache{buckets: &hugepage.Make[buckets](1)[0]}
}

// remember stores an entry in place of the older one of its bucket.
func (c *cache) remember(bucket uint32, fresh *entry) {
	if pair := &c.buckets[bucket]; fresh.key[keyBytes-1] == 0 && pair[0].key != fresh.key {
		pair[1] = pair[0]
		pair[0] = *fresh
	}
}

func (c *cache) outcomeOf(ids []uint32, undecodable int) outcome {
	switch {
	case len(ids) > 1 || undecodable > 0:
		index := uint32(len(c.lists))
		c.lists = append(append(c.lists, uint32(len(ids)), uint32(undecodable)), ids...)
		return several | index
	case len(ids) == 1:
		return ids[0] + 1
	}
	return 0
}

func (c *cache) list(o outcome) (ids []uint32, undecodable int) {
	list := c.lists[o&^several:]
	return list[2:][:list[0]], int(list[1])
}

// bound empties the cache once lists, most of them long evicted, have piled up.
func (c *cache) bound() {
	if len(c.lists) > maxLists {
		clear(c.buckets[:])
		c.lists = c.lists[:0]
	}
}
