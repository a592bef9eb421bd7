package token

import "wordburst/internal/hugepage"

const (
	bucketBits = 17
	keyBytes   = 28
	maxLists   = 1 << 20
)

// An outcome is what the rules make of a stretch: 0 for no word, 1 + the id of
// its one word, or a flag and an index.
type outcome = uint32

const (
	several outcome = 1 << 30 // the index is of a list in cache.lists
	unknown outcome = 1 << 31 // not in the cache; the index is of its bucket
)

// A key is a stretch, XORed with spaces so that no byte of it is zero, then zeros.
// Only stretches shorter than a key are stored, so a longer one matches none.
type key [keyBytes]byte

type entry struct {
	key     key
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

// remember stores the words of a stretch in place of the older entry of its bucket.
func (c *cache) remember(bucket uint32, stretch []byte, ids []uint32) {
	if len(stretch) >= keyBytes {
		return
	}
	var fresh entry
	for i, b := range stretch {
		fresh.key[i] = b ^ ' '
	}
	pair := &c.buckets[bucket]
	if pair[0].key == fresh.key { // met twice in one block
		return
	}
	if len(ids) == 1 {
		fresh.outcome = ids[0] + 1
	} else if len(ids) > 1 {
		fresh.outcome = several | uint32(len(c.lists))
		c.lists = append(append(c.lists, uint32(len(ids))), ids...)
	}
	pair[0], pair[1] = fresh, pair[0]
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
