package collate

import (
	"math/rand/v2"
	"slices"

	"wordburst/internal/hugepage"
	"wordburst/internal/spill"
	"wordburst/pipeline/recur"
)

// A Collation is an order in which an archive becomes one text.
type Collation string

// The collations of docs/archives.md.
const (
	ByThread      Collation = "threads"
	IntraThread   Collation = recur.IntraThread
	RandomThreads Collation = "random-threads"
	RandomPosts   Collation = "random-posts"
	RandomWords   Collation = "random-words"
	Arrival       Collation = "arrival"
)

// Collations lists them all.
var Collations = []Collation{ByThread, IntraThread, RandomThreads, RandomPosts, RandomWords, Arrival}

// Reorders reports whether the collation has the posts in another order than by thread.
func (c Collation) Reorders() bool { return c == RandomThreads || c == RandomPosts || c == Arrival }

// Order returns the posts in the order of a collation. For [RandomWords] that is
// the order by thread, whose words a [Shuffler] then replaces.
func (t Threads) Order(collation Collation, seed uint64) []*Post {
	if collation == RandomThreads {
		t = shuffle(slices.Clone(t), newRandom(seed))
	}
	posts := slices.Concat(t...)
	switch collation {
	case RandomPosts:
		shuffle(posts, newRandom(seed))
	case Arrival:
		posts = sortBy(posts, func(p *Post) int64 { return int64(p.Rank) })
	}
	return posts
}

// Keys returns a function that is shown posts in the order by thread, and gives keys by which
// a stable sort puts them as [Threads.Order] does. The collation is one that reorders them.
func Keys(collation Collation, seed uint64, posts, threads int, memory int64) (func(*Post) uint64, error) {
	byThread, n := collation == RandomThreads, posts
	switch {
	case collation == Arrival:
		return func(p *Post) uint64 { return uint64(p.Rank) }, nil
	case byThread:
		n = threads
	}
	if err := spill.Require(memory, 50, "the order of --collation "+string(collation), 4*int64(n)); err != nil {
		return nil, err
	}
	places, i, thread := randomPlaces(n, seed), -1, uint32(0)
	return func(p *Post) uint64 {
		if !byThread || i < 0 || p.Thread != thread {
			i, thread = i+1, p.Thread
		}
		return uint64(^places[i])
	}, nil
}

// randomPlaces returns the complement of the place to which a shuffle moves each of n items.
func randomPlaces(n int, seed uint64) []int32 {
	items := hugepage.Make[int32](n)
	for i := range items {
		items[i] = int32(i)
	}
	shuffle(items, newRandom(seed))
	for start := range int32(n) { // turn each cycle round, in place
		for place, item := start, items[start]; item >= 0 && items[item] >= 0; {
			items[item], place, item = ^place, item, items[item]
		}
	}
	return items
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x776F7264)) }

// shuffle gives the order of [rand.Rand.Shuffle]. It draws many places before
// it swaps any, so that their cache misses overlap.
func shuffle[S ~[]T, T any](items S, random *rand.Rand) S {
	var drawn [256]uint64
	for rest := items; len(rest) > 1; {
		places := drawn[:min(len(drawn), len(rest)-1)]
		for i := range places {
			places[i] = random.Uint64N(uint64(len(rest) - i))
		}
		for _, place := range places {
			last := len(rest) - 1
			rest[last], rest[place] = rest[place], rest[last]
			rest = rest[:last]
		}
	}
	return items
}
