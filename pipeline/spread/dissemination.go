package spread

import (
	"maps"
	"math"
	"slices"
	"sync"

	"wordburst/pipeline/track"
)

// A Population is the authors or threads of a text, over which a word may be
// disseminated (Altmann, Pierrehumbert and Motter 2011). It is safe for concurrent use.
type Population struct {
	length   float64
	sizes    []sizeClass
	expected sync.Map // by count, which most words share with others
}

type sizeClass struct{ words, members float64 }

// NewPopulation takes the number of members that have each number of words, and the words of the whole text.
func NewPopulation(members map[uint64]int, length uint64) *Population {
	p := &Population{length: float64(length)}
	for _, size := range slices.Sorted(maps.Keys(members)) {
		p.sizes = append(p.sizes, sizeClass{float64(size), float64(members[size])})
	}
	return p
}

// Expected returns how many members would use a word of that count by chance: Σ(1 − exp(−f·mᵢ)).
func (p *Population) Expected(count uint64) (members float64) {
	if known, ok := p.expected.Load(count); ok {
		return known.(float64)
	}
	share := float64(count) / p.length
	for _, class := range p.sizes {
		members -= class.members * math.Expm1(-share*class.words)
	}
	p.expected.Store(count, members)
	return members
}

// Dissemination returns the members that use a word over those that chance would give.
// It is NaN for a word that is not used, and where there are no members.
func (p *Population) Dissemination(members int, count uint64) float64 {
	return float64(members) / p.Expected(count)
}

// Members are a population, with the part of the text that each one has.
type Members struct {
	*track.Partition
	*Population
	Nameless int32 // the part that belongs to nobody, or -1
}

// Threads returns the threads of an archive.
func Threads(text *track.Text) Members {
	return membersOf(text.Threads(), -1, text.Length())
}

// Authors returns the authors of an archive.
func Authors(text *track.Text) Members {
	authors, nameless := text.Authors()
	return membersOf(authors, nameless, text.Length())
}

func membersOf(p *track.Partition, nameless int32, length uint64) Members {
	members := map[uint64]int{}
	for part, size := range p.Sizes() {
		if part != nameless {
			members[size]++
		}
	}
	return Members{p, NewPopulation(members, length), nameless}
}
