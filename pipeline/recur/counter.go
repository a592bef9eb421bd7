package recur

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"wordburst/pipeline/token"
)

// A Counter builds a summary from a text's words, given in order.
// It is not safe for concurrent use, but spreads its own work over cores.
type Counter struct {
	settings  Settings
	length    uint64
	barrier   uint64 // no gap starts at or before this position
	shardBits int    // a word's shard is the low bits of its id
	shards    []*shard
	pending   []uint32 // words gathered until they are worth waking the shards for
}

// NewCounter returns a counter that keeps up with the given number of tokenizers.
func NewCounter(settings Settings, workers int) *Counter {
	c := &Counter{settings: settings}
	if settings.Collation != IntraThread { // threads are too short to share out
		c.shardBits = bits.Len(uint(workers / 4))
	}
	for range 1 << c.shardBits {
		c.shards = append(c.shards, &shard{carried: map[uint32]Histogram{}})
	}
	return c
}

// EndThread marks the end of a thread, which no gap crosses under [IntraThread].
func (c *Counter) EndThread() {
	if c.settings.Collation == IntraThread {
		c.barrier = c.length
	}
}

// Add appends words to the text.
func (c *Counter) Add(ids []uint32) {
	if len(c.shards) == 1 {
		c.addToShard(0, ids)
		c.length += uint64(len(ids))
	} else if c.pending = append(c.pending, ids...); len(c.pending) >= 16*stride {
		c.flush()
	}
}

func (c *Counter) flush() {
	var group sync.WaitGroup
	for i := range c.shards {
		group.Go(func() { c.addToShard(i, c.pending) })
	}
	group.Wait()
	c.length += uint64(len(c.pending))
	c.pending = c.pending[:0]
}

// stride is how many words a shard takes at a time.
const stride = 4096

var everyOffset = func() (offsets [stride]uint16) {
	for i := range offsets {
		offsets[i] = uint16(i)
	}
	return offsets
}()

func (c *Counter) addToShard(index int, ids []uint32) {
	s, first := c.shards[index], c.length+1
	for part := range slices.Chunk(ids, stride) {
		offsets := everyOffset[:len(part)]
		if len(c.shards) > 1 {
			part, offsets = s.pick(part, uint32(index), c.shardBits)
		}
		s.add(part, offsets, first, c.barrier)
		first += stride
	}
}

// Summary returns the summary so far, with the words used at least minCount times.
// Only a summary of all words can be joined.
func (c *Counter) Summary(words token.Words, minCount uint64) *Summary {
	c.flush()
	summary := &Summary{Settings: c.settings, Length: c.length}
	for id := range uint32(words.Len()) {
		s, local := c.shards[id%uint32(len(c.shards))], id>>c.shardBits
		count := s.count(local)
		if count == 0 {
			continue
		}
		summary.Distinct++
		if count >= minCount {
			word := s.word(local)
			word.Text, word.Count = string(words.At(id)), count
			if c.settings.Collation == IntraThread {
				word.FirstGap, word.LastGap, word.Products = 0, 0, Uint128{}
			}
			summary.Words = append(summary.Words, word)
		}
	}
	slices.SortFunc(summary.Words, func(a, b Word) int { return strings.Compare(a.Text, b.Text) })
	return summary
}
