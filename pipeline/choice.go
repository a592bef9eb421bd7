package pipeline

import (
	"fmt"
	"iter"
	"slices"

	"github.com/dustin/go-humanize"

	"wordburst/internal/spill"
)

// A choice is [Wanted] in the ids of a dictionary.
type choice struct {
	minCount uint64
	named    map[uint32]bool
	ids      []uint32 // of the words that may be kept, ascending
	partial  bool     // all words were wanted, but do not fit
}

func (c choice) keeps(id uint32, uses uint64) bool {
	return uses > 0 && (uses >= c.minCount || len(c.named) > 0 && c.named[id])
}

// choiceOf lists no ids yet.
func (c *Corpus) choiceOf(wanted Wanted) choice {
	chosen := choice{minCount: wanted.MinCount, named: wanted.ids}
	if chosen.named == nil {
		chosen.named = c.idsOf(wanted.Named)
	}
	if wanted.Storable {
		chosen.minCount = 0
	}
	return chosen
}

// idsOf returns the ids of some words, and of the words of some phrases.
func (c *Corpus) idsOf(names []string) map[uint32]bool {
	ids := map[uint32]bool{}
	for _, name := range names {
		for _, word := range append(c.options.Rules.Words([]byte(name)), name) {
			if id, found := c.Dictionary.Lookup(word); found {
				ids[id] = true
			}
		}
	}
	return ids
}

// wordBytes is about what a word takes as it is counted, and then in a summary and a table.
func wordBytes(uses uint64) int64 { return 400 + 24*int64(min(uses, 64)) }

// choose lists the named words, and those with at least so many of the uses. It lists all for a stored summary, if they fit.
func (c *Corpus) choose(wanted Wanted, least uint64, uses iter.Seq2[uint32, uint64]) (choice, error) {
	chosen := c.choiceOf(wanted)
	filter := choice{minCount: least, named: chosen.named}
	var allBytes, bytes, words int64
	for id, n := range uses {
		allBytes += wordBytes(n)
		if filter.keeps(id, n) {
			bytes, words = bytes+wordBytes(n), words+1
		}
	}
	if err := spill.Require(c.options.Memory, 100, "counting the gaps of "+humanize.Comma(words)+" words", bytes); err != nil {
		return chosen, err
	}
	chosen.partial = wanted.Storable && allBytes > c.options.Memory/2
	if wanted.Storable && !chosen.partial {
		filter.minCount = 0
	}
	for id, n := range uses {
		if filter.keeps(id, n) {
			chosen.ids = append(chosen.ids, id)
		}
	}
	slices.Sort(chosen.ids)
	return chosen, nil
}

func (c *Corpus) holdsAllWords() bool {
	return !c.Dictionary.Overflows() || c.Dictionary.Words().Len() <= shuffledWords
}

// requireAllWords refuses work that sorts the whole vocabulary, if much of that is on disk.
func (c *Corpus) requireAllWords() error {
	if c.holdsAllWords() {
		return nil
	}
	return fmt.Errorf("--collation random-words and --drop-outliers need every word in memory, and %s distinct words need --memory %dMiB or more",
		humanize.Comma(int64(c.Dictionary.Words().Len())), c.Dictionary.MemoryToFit()>>20)
}
