package token

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/cpu"

	"wordburst/internal/hugepage"
	"wordburst/internal/prefetch"
)

// A Dictionary numbers words from 0, in the order in which they are first seen.
// With several tokenizers that order varies, so no result may depend on it.
// It is safe for concurrent use, and finds a known word without a lock.
type Dictionary struct {
	seed     maphash.Seed
	index    atomic.Pointer[index]
	memory   int64                    // zero for no bound
	overflow atomic.Pointer[overflow] // once it is set, the index no longer changes

	_       cpu.CacheLinePad // so that adding a word does not slow the other cores' look-ups
	mu      sync.Mutex
	used    int   // bytes of entries
	offsets []int // of each id's entry
}

// An index is a hash table that is only added to. A full one is replaced whole.
type index struct {
	slots   []uint64 // the hash's top bits, then 1 + the offset of an entry
	entries []byte   // each is an id, a length and a word
}

const (
	offsetMask  = 1<<40 - 1
	entryHeader = 4 + 2
	entryBytes  = 8 // for each slot
	usualWords  = 1<<17 - 1
)

// NewDictionary returns an empty dictionary.
func NewDictionary() *Dictionary { return NewDictionaryFor(usualWords) }

// NewDictionaryFor returns an empty dictionary that starts with room for about so many words.
func NewDictionaryFor(words int) *Dictionary {
	d := &Dictionary{seed: maphash.MakeSeed()}
	d.index.Store(newIndex(2 << bits.Len(uint(max(words, MaxWordBytes/entryBytes)))))
	return d
}

func newIndex(slots int) *index {
	return &index{hugepage.Make[uint64](slots), hugepage.Make[byte](slots * entryBytes)}
}

// ID returns the number of word, adding it if it is new.
func (d *Dictionary) ID(word []byte) uint32 { return d.id(maphash.Bytes(d.seed, word), word) }

func (d *Dictionary) id(hash uint64, word []byte) uint32 {
	if id, found := d.index.Load().find(hash, word); found {
		return id
	}
	return d.add(hash, word)
}

// Lookup returns the number of word, if it has one.
func (d *Dictionary) Lookup(word string) (id uint32, found bool) {
	hash, o := maphash.String(d.seed, word), d.overflow.Load()
	id, found = d.index.Load().find(hash, []byte(word))
	if found || o == nil {
		return id, found
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.find(hash, []byte(word))
}

// Words returns the words numbered so far.
func (d *Dictionary) Words() Words {
	d.mu.Lock()
	defer d.mu.Unlock()
	words := Words{d.index.Load().entries[:d.used], d.offsets, d.overflow.Load(), len(d.offsets)}
	if words.overflow != nil {
		words.length += int(words.overflow.length.Load())
	}
	return words
}

func (d *Dictionary) add(hash uint64, word []byte) uint32 {
	d.mu.Lock()
	defer d.mu.Unlock()
	x := d.index.Load()
	if id, found := x.find(hash, word); found {
		return id
	}
	size := entryHeader + len(word)
	switch {
	case d.Overflows(), 2*len(d.offsets) < len(x.slots) && d.used+size <= len(x.entries):
	case d.mayGrow(x):
		x = d.grow(x)
	default:
		d.overflow.Store(newOverflow(len(d.offsets), d.memory, d.seed))
	}
	if o := d.overflow.Load(); o != nil {
		o.mu.Lock()
		defer o.mu.Unlock()
		return o.id(hash, word)
	}
	id, entry := uint32(len(d.offsets)), x.entries[d.used:]
	binary.LittleEndian.PutUint32(entry, id)
	binary.LittleEndian.PutUint16(entry[4:], uint16(len(word)))
	copy(entry[entryHeader:], word)
	atomic.StoreUint64(x.freeSlot(hash), slotOf(hash, d.used))
	d.offsets = append(d.offsets, d.used)
	d.used += size
	return id
}

func (d *Dictionary) grow(old *index) *index {
	x := newIndex(2 * len(old.slots))
	copy(x.entries, old.entries[:d.used])
	type move struct {
		to   *uint64
		hash uint64
	}
	var moves [groupSize]move
	for offsets := range slices.Chunk(d.offsets, groupSize) {
		for i, offset := range offsets {
			hash := maphash.Bytes(d.seed, wordAt(x.entries, offset))
			moves[i] = move{x.slot(hash), hash}
		}
		prefetch.Each(moves[:len(offsets)])
		for i, offset := range offsets {
			*x.freeSlot(moves[i].hash) = slotOf(moves[i].hash, offset) // no other goroutine sees it yet
		}
	}
	d.offsets = slices.Grow(d.offsets, len(x.slots)/2-len(d.offsets))
	d.index.Store(x)
	return x
}

func (x *index) slot(hash uint64) *uint64 { return &x.slots[hash&uint64(len(x.slots)-1)] }

func (x *index) find(hash uint64, word []byte) (id uint32, found bool) {
	for i := hash; ; i++ {
		slot := atomic.LoadUint64(x.slot(i))
		if slot == 0 {
			return 0, false
		}
		if offset := int(slot&offsetMask) - 1; slot^hash <= offsetMask && string(wordAt(x.entries, offset)) == string(word) {
			return binary.LittleEndian.Uint32(x.entries[offset:]), true
		}
	}
}

func (x *index) freeSlot(hash uint64) *uint64 {
	for *x.slot(hash) != 0 {
		hash++
	}
	return x.slot(hash)
}

func slotOf(hash uint64, offset int) uint64 { return hash&^offsetMask | uint64(offset+1) }

func wordAt(entries []byte, offset int) []byte {
	length := int(binary.LittleEndian.Uint16(entries[offset+4:]))
	return entries[offset+entryHeader:][:length:length]
}
