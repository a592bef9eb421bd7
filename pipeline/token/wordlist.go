package token

import (
	"hash/maphash"
	"sync/atomic"
	"unsafe"

	"wordburst/internal/prefetch"
)

// A wordList is words waiting for their ids.
type wordList struct {
	text    []byte
	entries []listedWord
	missing []int    // the entries that are not in the index
	homes   []uint32 // of those, in the overflow
}

type listedWord struct {
	fetch    unsafe.Pointer
	hash     uint64
	from, to int
}

func (l *wordList) reset() { l.text, l.entries = l.text[:0], l.entries[:0] }

func (l *wordList) add(word []byte) {
	l.entries = append(l.entries, listedWord{from: len(l.text), to: len(l.text) + len(word)})
	l.text = append(l.text, word...)
}

// appendIDs is [Dictionary.ID] for many words, whose cache misses then overlap.
func (d *Dictionary) appendIDs(ids []uint32, list *wordList) []uint32 {
	o := d.overflow.Load() // before the index, which is then the last
	x := d.index.Load()
	for i := range list.entries {
		w := &list.entries[i]
		w.hash = maphash.Bytes(d.seed, list.text[w.from:w.to])
		w.fetch = unsafe.Pointer(x.slot(w.hash))
	}
	prefetch.Each(list.entries)
	for i := range list.entries {
		w := &list.entries[i]
		w.fetch = unsafe.Pointer(&x.entries[atomic.LoadUint64(x.slot(w.hash))&offsetMask])
	}
	prefetch.Each(list.entries)
	if o != nil {
		return o.appendIDs(ids, list, x)
	}
	for _, w := range list.entries {
		ids = append(ids, d.id(w.hash, list.text[w.from:w.to]))
	}
	return ids
}

// appendIDs looks in the index first, and then takes the lock once for all that it lacks.
func (o *overflow) appendIDs(ids []uint32, list *wordList, x *index) []uint32 {
	start := len(ids)
	list.missing, list.homes = list.missing[:0], list.homes[:0]
	for i, w := range list.entries {
		id, found := x.find(w.hash, list.text[w.from:w.to])
		ids = append(ids, id)
		if !found {
			list.missing = append(list.missing, i)
		}
	}
	if len(list.missing) == 0 {
		return ids
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, i := range list.missing {
		list.homes = append(list.homes, uint32(o.home(list.entries[i].hash)))
	}
	prefetch.At(o.slots, list.homes)
	for _, i := range list.missing {
		w := &list.entries[i]
		ids[start+i] = o.id(w.hash, list.text[w.from:w.to])
	}
	return ids
}

// AppendIDs appends the numbers of n words, which next lends one by one. It is
// faster than [Dictionary.ID] for each.
func (d *Dictionary) AppendIDs(ids []uint32, n int, next func() []byte) []uint32 {
	var list wordList
	for ; n > 0; n -= groupSize {
		list.reset()
		for range min(n, groupSize) {
			list.add(next())
		}
		ids = d.appendIDs(ids, &list)
	}
	return ids
}
