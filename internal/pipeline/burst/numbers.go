package burst

import (
	"math/rand/v2"

	"wordburst/pipeline/collate"
)

// scatter is random, so that no one can choose words that crowd one part of a table.
var scatter = rand.Uint64() | 1

// Bound makes the detector keep the habits of fewer words than usual, if words is fewer.
func (d *Detector) Bound(words int) { d.words.most = min(max(words, maxWords/16), maxWords) }

// numberOf returns a word's number, if it has one.
func (v *vocabulary) numberOf(key collate.Key) (number uint32, found bool) {
	slot := *v.slotOf(key)
	return slot - 1, slot != 0
}

// slotOf searches a table of its own, as a map that is rebuilt at each forgetting would be most of a stream of new words.
func (v *vocabulary) slotOf(key collate.Key) *uint32 {
	for i := uint64(key) * scatter >> 32; ; i++ {
		if slot := &v.slots[i&uint64(len(v.slots)-1)]; *slot == 0 || v.keys[*slot-1] == key {
			return slot
		}
	}
}

// indexLast enters the latest key, and keeps the table at most a third full.
func (v *vocabulary) indexLast() {
	from := len(v.keys) - 1
	if 3*len(v.keys) > len(v.slots) {
		v.slots, from = make([]uint32, 2*len(v.slots)), 0
	}
	for i := from; i < len(v.keys); i++ {
		*v.slotOf(v.keys[i]) = uint32(i + 1)
	}
}
