package collate

import (
	"cmp"
	"math/rand/v2"
	"slices"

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
		slices.SortFunc(posts, func(a, b *Post) int { return cmp.Compare(a.Rank, b.Rank) })
	}
	return posts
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
