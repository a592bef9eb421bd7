package ngram

import (
	"iter"
	"math/bits"
	"slices"

	"wordburst/internal/hugepage"
	"wordburst/internal/prefetch"
	"wordburst/pipeline/token"
)

// A share is the keys whose hash leaves a remainder, by a power of two.
type share struct{ remainder, divisor uint64 }

func (s share) holds(hash uint64) bool { return remainderOf(hash, s.divisor) == s.remainder }

func remainderOf(hash, divisor uint64) uint64 { return hash >> 8 & (divisor - 1) }

// A counter is a hash table of the runs in one share. When it is full, it sheds half of the share.
type counter struct {
	roles     []Role
	mostSlots int
	minCount  uint32
	found     []Gram
	share     share
	shed      []share

	slots []Gram
	shift int
	used  int

	before, previous Role // the latest two words, or 0 where a run cannot go on
	pending          [2 * stride]Key
	homes            [2 * stride]uint32
}

const (
	stride      = 256
	stopped Key = 1 << 63 // of a pending key
)

func (c *counter) reset(s share) {
	c.share, c.shed, c.used, c.before, c.previous = s, nil, 0, 0, 0
	if c.slots == nil {
		c.resize(1 << 12)
	}
	clear(c.slots)
}

func (c *counter) add(ids []uint32) {
	for part := range slices.Chunk(ids, stride) {
		c.count(c.own(c.list(part)))
	}
}

func (c *counter) addDealt(blocks iter.Seq[[]uint64]) {
	for block := range blocks {
		for part := range slices.Chunk(block, len(c.pending)) {
			for i, key := range part {
				c.pending[i] = Key(key)
			}
			c.count(c.own(c.pending[:len(part)]))
		}
	}
}

func (c *counter) count(keys []Key) {
	prefetch.At(c.slots, c.homes[:len(keys)])
	for i, key := range keys {
		slot := c.slot(key&^stopped, c.homes[i])
		if slot.Count == 0 {
			slot.Key, c.used = key&^stopped, c.used+1
		}
		slot.Count, slot.Stops = slot.Count+1, slot.Stops+uint32(key>>63)
	}
	for 4*c.used > 3*len(c.slots) {
		c.makeRoom()
	}
}

// list returns the runs that end in ids, without a branch, which could not be predicted.
func (c *counter) list(ids []uint32) []Key {
	before, previous, n := c.before, c.previous, uint32(0)
	for _, id := range ids {
		role, stop := c.roles[id&^token.Stop], id/token.Stop
		closes, end := uint32(role/Ends), Key(stop)*stopped|Key(role&MaxWords)
		c.pending[n%(2*stride)] = Key(previous&MaxWords)<<(2*codeBits) | end
		n += closes & uint32(previous/Ends)
		c.pending[n%(2*stride)] = Key(before&MaxWords)<<(2*codeBits) | Key(previous&MaxWords)<<codeBits | end
		n += closes & uint32(before/Ends) & (-uint32(previous) >> 31)
		before, previous = previous, role&Role(stop-1)
	}
	c.before, c.previous = before, previous
	return c.pending[:n]
}

// own keeps the keys of the counter's share, and sets their homes.
func (c *counter) own(keys []Key) []Key {
	n := 0
	for _, key := range keys {
		hash := (key &^ stopped).hash()
		keys[n], c.homes[n] = key, uint32(hash>>c.shift)
		if c.share.holds(hash) {
			n++
		}
	}
	return keys[:n]
}

func (c *counter) slot(key Key, home uint32) *Gram {
	for i := int(home); ; i++ {
		if slot := &c.slots[i&(len(c.slots)-1)]; slot.Key == key || slot.Count == 0 {
			return slot
		}
	}
}

func (c *counter) makeRoom() {
	if 2*len(c.slots) <= c.mostSlots {
		c.resize(2 * len(c.slots))
		return
	}
	c.shed = append(c.shed, share{c.share.remainder + c.share.divisor, 2 * c.share.divisor})
	c.share.divisor *= 2
	free := slices.IndexFunc(c.slots, func(g Gram) bool { return g.Count == 0 })
	c.used = 0
	for i := range c.slots { // from a free slot on, each gram can only move back to where it is found
		slot := &c.slots[(free+i)&(len(c.slots)-1)]
		gram := *slot
		*slot = Gram{}
		c.put(gram)
	}
}

func (c *counter) resize(slots int) {
	old := c.slots
	c.slots, c.shift, c.used = hugepage.Make[Gram](slots), 64-bits.TrailingZeros(uint(slots)), 0
	for _, gram := range old {
		c.put(gram)
	}
}

func (c *counter) put(gram Gram) {
	if hash := gram.hash(); gram.Count > 0 && c.share.holds(hash) {
		*c.slot(gram.Key, uint32(hash>>c.shift)) = gram
		c.used++
	}
}
