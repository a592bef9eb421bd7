package spread

import (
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

// NewPopulation takes the words of each member, and those of the whole text.
func NewPopulation(sizes []uint64, length uint64) *Population {
	p := &Population{length: float64(length)}
	for _, size := range slices.Sorted(slices.Values(sizes)) {
		if last := len(p.sizes) - 1; last >= 0 && p.sizes[last].words == float64(size) {
			p.sizes[last].members++
		} else {
			p.sizes = append(p.sizes, sizeClass{float64(size), 1})
		}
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
	Nameless int // the part that belongs to nobody, or -1
}

// Threads returns the threads of an archive.
func Threads(text *track.Text) Members {
	threads := text.Threads()
	return Members{threads, NewPopulation(threads.Sizes, text.Length()), -1}
}

// Authors returns the authors of an archive.
func Authors(text *track.Text) Members {
	authors, nameless := text.Authors()
	sizes := slices.Clone(authors.Sizes)
	if nameless >= 0 {
		sizes[nameless] = 0
	}
	return Members{authors, NewPopulation(sizes, text.Length()), nameless}
}
