package recur

import (
	"math"
	"math/bits"
	"slices"

	"wordburst/internal/parallel"
	"wordburst/pipeline/token"
)

// maxShards is where the gain ends, since the commonest word is all in one shard.
const maxShards = 8

// A Counter builds a summary from a text's words, given in order.
// It is not safe for concurrent use, but spreads its own work over cores.
type Counter struct {
	settings   Settings
	dictionary *token.Dictionary
	length     uint64
	barrier    uint64 // no gap starts at or before this position
	shards     []*shard
	shardBits  uint32
	deals      []deal // scratch
	limit      int    // on the ids
	noStops    bool
	stops      []uint32 // scratch
	pending    []uint32 // words gathered until they are worth waking the shards for
}

// NewCounter returns a counter of the words of a dictionary that uses up to the
// given number of cores.
func NewCounter(settings Settings, dictionary *token.Dictionary, cores int) *Counter {
	c := &Counter{settings: settings, dictionary: dictionary, limit: math.MaxInt32}
	c.shardBits = uint32(bits.Len(uint(min(cores, maxShards) / 2)))
	if settings.Collation == IntraThread { // threads are too short to share out
		c.shardBits = 0
	}
	for range 1 << c.shardBits {
		c.shards = append(c.shards, &shard{carried: map[uint32]Histogram{}, binProducts: map[uint32]uint64{}})
	}
	return c
}

// OmitSums makes a new counter faster and smaller, for a summary that is only fitted.
// See [Summary.NoSums].
func (c *Counter) OmitSums() {
	for _, s := range c.shards {
		s.noSums = true
	}
}

// Limit makes a new counter count only the ids below n. Give it n in place of each of the others.
func (c *Counter) Limit(n uint32) { c.limit = int(n) }

// EndThread marks the end of a thread, which no gap crosses under [IntraThread].
func (c *Counter) EndThread() {
	if c.settings.Collation == IntraThread {
		c.flush()
		c.barrier = c.length
	}
}

// Add appends words to the text. Unless the sums are omitted, they may be marked with [token.Stop].
func (c *Counter) Add(ids []uint32) {
	enough := 32 << 10
	if len(c.shards) > 1 {
		enough = 512 << 10
	}
	if len(c.pending) == 0 && len(ids) >= enough && c.shards[0].noSums {
		c.count(ids)
	} else {
		c.pending = append(c.pending, ids...)
		if len(c.pending) >= enough {
			c.flush()
		}
	}
}

func (c *Counter) flush() {
	if c.shards[0].noSums {
		c.count(c.pending)
		c.pending = c.pending[:0]
		return
	}
	c.stops = token.Stops(c.stops[:0], c.pending)
	token.Unmark(c.pending)
	c.count(c.pending)
	for _, id := range c.stops {
		s, word := c.locate(id)
		s.sums[word].stops++
	}
	c.pending = c.pending[:0]
}

func (c *Counter) count(ids []uint32) {
	known := uint32(min(c.dictionary.Words().Len(), c.limit))
	if len(c.shards) == 1 {
		c.shards[0].grow(known + 1)
		c.shards[0].add(ids, c.length+1, c.barrier)
		c.length += uint64(len(ids))
		return
	}
	parts := slices.Collect(slices.Chunk(ids, partLength))
	if len(parts) > len(c.deals) {
		c.deals = make([]deal, len(parts)+1)
	}
	parallel.Each(len(parts), func(_ *struct{}, i int) { c.deals[i].fill(parts[i], c.shardBits) })
	parallel.Each(len(c.shards), func(_ *struct{}, index int) {
		s := c.shards[index]
		s.grow(known>>c.shardBits + 1)
		for i := range parts {
			s.addHand(c.deals[i].hands[index], c.length+1+uint64(i)*partLength, c.barrier)
		}
	})
	c.length += uint64(len(ids))
}

func (c *Counter) locate(id uint32) (s *shard, word uint32) {
	s = c.shards[id&uint32(len(c.shards)-1)]
	return s, id >> c.shardBits
}
