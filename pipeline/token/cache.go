package token

import "wordburst/internal/hugepage"

const (
	bucketBits = 17
	keyBytes   = 28
	maxLists   = 1 << 20
)

// An outcome is what the rules make of a stretch: 0 for no word, 1 + the id of
// its one word, or a flag and the place of its words.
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
	lists   []uint32 // each is a length, then ids
}

func newCache() cache {
	return cache{buckets: &hugepage.Make[buckets](1)[0]}
}

// remember stores an entry in place of the older one of its bucket.
func (c *cache) remember(bucket uint32, fresh entry) {
	if pair := &c.buckets[bucket]; fresh.key[keyBytes-1] == 0 && pair[0] != fresh {
		pair[0], pair[1] = fresh, pair[0]
	}
}

func (c *cache) outcomeOf(ids []uint32) outcome {
	switch len(ids) {
	case 0:
		return 0
	case 1:
		return ids[0] + 1
	}
	index := uint32(len(c.lists))
	c.lists = append(append(c.lists, uint32(len(ids))), ids...)
	return several | index
}

func (c *cache) list(o outcome) []uint32 {
	list := c.lists[o&^several:]
	return list[1 : 1+list[0]]
}

// bound empties the cache once lists, most of them long evicted, have piled up.
func (c *cache) bound() {
	if len(c.lists) > maxLists {
		clear(c.buckets[:])
		c.lists = c.lists[:0]
	}
}
