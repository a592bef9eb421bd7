package collate

import (
	"math/bits"

	"wordburst/internal/hugepage"
)

// A table maps keys to nodes. Keys are hashes already, which a map would hash again:
// with one, a whole run on comp.lang.cobol takes 4% longer.
type table struct {
	slots []slot
	used  int
}

type slot struct {
	key  Key
	node int32 // one more than it, so that zero is an empty slot
}

func newTable(keys int) *table {
	return &table{slots: hugepage.Make[slot](1 << bits.Len(uint(keys+keys/2+4)))}
}

func (t *table) slotOf(key Key) *slot {
	for i := key * 0x9E3779B97F4A7C15 >> 32; ; i++ {
		if s := &t.slots[i&Key(len(t.slots)-1)]; s.key == key || s.node == 0 {
			return s
		}
	}
}

// get returns the node of a key, or none.
func (t *table) get(key Key) int32 { return t.slotOf(key).node - 1 }

func (t *table) set(key Key, node int32) {
	if 3*t.used >= 2*len(t.slots) {
		old := t.slots
		t.slots = hugepage.Make[slot](2 * len(old))
		for _, s := range old {
			if s.node != 0 {
				*t.slotOf(s.key) = s
			}
		}
	}
	s := t.slotOf(key)
	if s.node == 0 {
		t.used++
	}
	*s = slot{key, node + 1}
}

// getOrSet returns the node of a key, which is the given one if it had none.
func (t *table) getOrSet(key Key, node int32) int32 {
	if known := t.get(key); known != none {
		return known
	}
	t.set(key, node)
	return node
}
