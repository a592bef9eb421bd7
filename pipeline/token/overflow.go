package token

import (
	"fmt"
	"hash/maphash"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"wordburst/internal/hugepage"
	"wordburst/internal/prefetch"
	"wordburst/internal/spill"
)

// An overflow numbers the words that a full dictionary has no room for. Their text goes to a temporary
// file in blocks, and a hash table has four bytes for each: its block, and some bits of its hash.
type overflow struct {
	first  int // id
	memory int64
	seed   maphash.Seed
	length atomic.Int64
	cache  []atomic.Pointer[numberedBlock]

	mu        sync.Mutex
	slots     []uint32 // the bits of the hash, then 1 + the block's number
	mostSlots int
	blockBits int
	blocks
	bytes    map[rune]int // of the words, by their first letter if that is not ASCII
	allBytes int
}

// growth is by how much the table grows, twice, to its full size of a quarter of the memory.
const growth = 4

func newOverflow(first int, memory int64, seed maphash.Seed) *overflow {
	slots := int(min(max(memory/16, 1<<20), int64(Stop)))
	return &overflow{
		first: first, memory: memory, seed: seed, cache: make([]atomic.Pointer[numberedBlock], 1+min(memory>>16, 1<<14)),
		slots: hugepage.Make[uint32](slots/growth/growth + 1), mostSlots: slots, blockBits: bits.Len(uint(slots / blockWords)),
		file: spill.New(memory / 16), open: emptyBlock(nil), bytes: map[rune]int{},
	}
}

// most returns how many words it can hold.
func (o *overflow) most() int { return min(o.mostSlots/8*7, int(Stop)-1-o.first) }

// enter puts the word that comes after n others in the table.
func (o *overflow) enter(n int, hash uint64) {
	i := o.home(hash)
	for o.slots[i] != 0 {
		i = o.after(i)
	}
	o.slots[i] = uint32(hash)>>o.blockBits<<o.blockBits | uint32(1+n/blockWords)
}

// grow reads all n words again, as the table holds too little of their hashes.
func (o *overflow) grow(n int) {
	o.slots = hugepage.Make[uint32](min(growth*len(o.slots), o.mostSlots))
	var homes [blockWords]uint32
	var hashes [blockWords]uint64
	for from := 0; from < n && o.err == nil; from += blockWords {
		b, words := o.read(from/blockWords), min(blockWords, n-from)
		for i := range words {
			hashes[i] = maphash.Bytes(o.seed, b.word(i))
			homes[i] = uint32(o.home(hashes[i]))
		}
		prefetch.At(o.slots, homes[:words])
		for i := 0; i < words && o.err == nil; i++ {
			o.enter(from+i, hashes[i])
		}
	}
}

func (o *overflow) after(i int) int {
	if i+1 == len(o.slots) {
		return 0
	}
	return i + 1
}

func (o *overflow) home(hash uint64) int {
	place, _ := bits.Mul64(hash, uint64(len(o.slots)))
	return int(place)
}

// find is [Dictionary.Lookup], for a caller that holds the lock.
func (o *overflow) find(hash uint64, word []byte) (id uint32, found bool) {
	for i := o.home(hash); o.slots[i] != 0; i = o.after(i) {
		if (o.slots[i]^uint32(hash))>>o.blockBits != 0 {
			continue
		}
		number := int(o.slots[i]&(1<<o.blockBits-1)) - 1
		b := o.read(number)
		for j := range min(blockWords, int(o.length.Load())-number*blockWords) {
			if string(b.word(j)) == string(word) {
				return uint32(o.first + number*blockWords + j), true
			}
		}
	}
	return 0, false
}

// id is [Dictionary.ID], for a caller that holds the lock. After a failure it gives any id.
func (o *overflow) id(hash uint64, word []byte) uint32 {
	id, found := o.find(hash, word)
	n := int(o.length.Load())
	switch {
	case found || o.err != nil:
	case n == o.most():
		o.err = o.fullError()
	case n >= len(o.slots)/4*3 && len(o.slots) < o.mostSlots:
		o.grow(n)
	}
	if found || o.err != nil {
		return id
	}
	o.enter(n, hash)
	o.add(n, word)
	o.allBytes += len(word)
	if first, _ := utf8.DecodeRune(word); first >= utf8.RuneSelf {
		o.bytes[first] += len(word)
	}
	o.length.Add(1)
	return uint32(o.first + n)
}

func (o *overflow) fullError() error {
	words := humanize.Comma(int64(o.first + o.most()))
	if o.mostSlots == int(Stop) {
		return fmt.Errorf("the input has more than %s distinct words, which is the most that one run can count", words)
	}
	return fmt.Errorf("the input has more than %s distinct words, which is the most that --memory %s holds: each million needs 18MiB, so give --memory %dMiB or more",
		words, humanize.IBytes(uint64(o.memory)), 2*16*o.mostSlots>>20)
}

// at returns a word that stays valid. Neighbouring ids are mostly asked for together, so it keeps their block.
func (o *overflow) at(id uint32) []byte {
	number, i := (int(id)-o.first)/blockWords, (int(id)-o.first)%blockWords
	place := &o.cache[number%len(o.cache)]
	cached := place.Load()
	if cached == nil || cached.number != number || cached.end(i+1) == 0 { // it was cached before it was full
		o.mu.Lock()
		cached = &numberedBlock{number, slices.Clone(o.read(number))}
		o.mu.Unlock()
		place.Store(cached)
	}
	return cached.word(i)
}
