package token

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"wordburst/internal/hugepage"
	"wordburst/internal/spill"
)

// An overflow numbers the words that a full dictionary has no room for. Their text goes to a temporary
// file in blocks, and memory holds four bytes for each: its block, and some bits of its hash.
type overflow struct {
	first, most int // ids
	memory      int64
	length      atomic.Int64
	cache       []atomic.Pointer[cachedBlock]

	mu        sync.Mutex
	slots     []uint32 // the bits of the hash, then 1 + the block's number
	blockBits int
	file      *spill.Buffer
	ends      []int64 // of each full block in the file
	open      block   // the one being filled
	scratch   block
	bytes     map[rune]int // of the words, by their first letter if that is not ASCII
	allBytes  int
	err       error
}

// A block is the ends of its words, then their text.
type block []byte

const blockWords = 64

func (b block) end(i int) int { return int(binary.LittleEndian.Uint16(b[2*i:])) }

func (b block) word(i int) []byte { return b[b.end(i):b.end(i+1):b.end(i+1)] }

func emptyBlock(storage block) block {
	const header = 2 * (1 + blockWords)
	return append(binary.LittleEndian.AppendUint16(storage[:0], header), make([]byte, header-2)...)
}

type cachedBlock struct {
	number int
	block
}

// newOverflow takes a quarter of the memory at once, so that its table never has to grow.
func newOverflow(first int, memory int64) *overflow {
	slots := int(min(max(memory/16, 1<<20), int64(Stop)))
	return &overflow{
		first: first, most: min(slots/8*7, int(Stop)-1-first), memory: memory,
		slots: hugepage.Make[uint32](slots), blockBits: bits.Len(uint(slots / blockWords)),
		cache: make([]atomic.Pointer[cachedBlock], 1+min(memory>>16, 1<<14)),
		file:  spill.New(memory / 16), open: emptyBlock(nil), bytes: map[rune]int{},
	}
}

func (o *overflow) home(hash uint64) int {
	place, _ := bits.Mul64(hash, uint64(len(o.slots)))
	return int(place)
}

// find returns a word's id or, failing that, the free slot for it. The caller holds the lock.
func (o *overflow) find(hash uint64, word []byte) (id uint32, free *uint32) {
	for i := o.home(hash); ; i++ {
		if i == len(o.slots) {
			i = 0
		}
		slot := o.slots[i]
		if slot == 0 {
			return 0, &o.slots[i]
		} else if (slot^uint32(hash))>>o.blockBits != 0 {
			continue
		}
		number := int(slot&(1<<o.blockBits-1)) - 1
		o.scratch = o.read(o.scratch, number)
		for j := range min(blockWords, int(o.length.Load())-number*blockWords) {
			if string(o.scratch.word(j)) == string(word) {
				return uint32(o.first + number*blockWords + j), nil
			}
		}
	}
}

// id is [Dictionary.ID], for a caller that holds the lock. After a failure it gives any id.
func (o *overflow) id(hash uint64, word []byte) uint32 {
	id, free := o.find(hash, word)
	n := int(o.length.Load())
	if free == nil || o.err != nil {
		return id
	} else if n == o.most {
		o.err = o.fullError()
		return 0
	}
	*free = uint32(hash)>>o.blockBits<<o.blockBits | uint32(1+n/blockWords)
	o.open = append(o.open, word...)
	binary.LittleEndian.PutUint16(o.open[2*(1+n%blockWords):], uint16(len(o.open)))
	if n%blockWords == blockWords-1 {
		_, o.err = o.file.Write(o.open)
		o.ends, o.open = append(o.ends, o.file.Len()), emptyBlock(o.open)
	}
	o.allBytes += len(word)
	if first, _ := utf8.DecodeRune(word); first >= utf8.RuneSelf {
		o.bytes[first] += len(word)
	}
	o.length.Add(1)
	return uint32(o.first + n)
}

func (o *overflow) fullError() error {
	words := humanize.Comma(int64(o.first + o.most))
	if len(o.slots) == int(Stop) {
		return fmt.Errorf("the input has more than %s distinct words, which is the most that one run can count", words)
	}
	return fmt.Errorf("the input has more than %s distinct words, which is the most that --memory %s holds: each million needs 18MiB, so give --memory %dMiB or more",
		words, humanize.IBytes(uint64(o.memory)), 2*16*len(o.slots)>>20)
}

// read copies a block into storage. After a failure its words are empty. The caller holds the lock.
func (o *overflow) read(storage block, number int) block {
	if number == len(o.ends) {
		return append(storage[:0], o.open...)
	}
	var start int64
	if number > 0 {
		start = o.ends[number-1]
	}
	size := int(o.ends[number] - start)
	storage = slices.Grow(storage[:0], size)[:size]
	if o.err == nil {
		_, o.err = o.file.ReadAt(storage, start)
	}
	if o.err != nil {
		clear(storage)
	}
	return storage
}

// at returns a word that stays valid. Neighbouring ids are mostly asked for together, so it keeps their block.
func (o *overflow) at(id uint32) []byte {
	number, i := (int(id)-o.first)/blockWords, (int(id)-o.first)%blockWords
	place := &o.cache[number%len(o.cache)]
	cached := place.Load()
	if cached == nil || cached.number != number || cached.end(i+1) == 0 { // it was cached before it was full
		o.mu.Lock()
		cached = &cachedBlock{number, o.read(nil, number)}
		o.mu.Unlock()
		place.Store(cached)
	}
	return cached.word(i)
}
