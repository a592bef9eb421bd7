package token

import "slices"

// A Tokenizer gives the words that its [Rules] give, as numbers in a [Dictionary].
// It cuts text into stretches at the characters that always end a run, and asks
// the rules only about stretches that are not in its cache.
// It is not safe for concurrent use: give each goroutine its own.
type Tokenizer struct {
	// Undecodable counts the runs dropped because they held U+FFFD or invalid UTF-8.
	Undecodable int

	splitter   *splitter
	dictionary *Dictionary
	cache      cache
	scanner    scanner
	padded     [blockBytes + 2*overread]byte

	// These hold one group of stretches.
	keys     [groupSize]entry
	outcomes [groupSize]outcome
	missed   [groupSize]uint16
	misses   []miss
	words    wordList
	wordIDs  []uint32
}

// groupSize is how many stretches are looked up together: their buckets fit the
// first-level cache.
const groupSize = 256

// A miss is what the rules made of a stretch that was not in the cache.
type miss struct {
	words       int
	undecodable bool
}

// NewTokenizer returns a tokenizer that adds the words it meets to dictionary.
func NewTokenizer(rules Rules, dictionary *Dictionary) *Tokenizer {
	available := availableKernels()
	return &Tokenizer{
		splitter:   newSplitter(rules),
		dictionary: dictionary,
		cache:      newCache(),
		scanner:    scanner{alphabet: newAlphabet(rules), kernels: available[len(available)-1]},
	}
}

// Append appends the words of text to ids. The end of text ends a run.
func (t *Tokenizer) Append(ids []uint32, text []byte) []uint32 {
	for len(text) > 0 {
		block, masks := t.firstBlock(text)
		starts, ends := t.scanner.scan(block, masks)
		for i := 0; i < len(ends); i += groupSize {
			n := min(len(ends), i+groupSize)
			ids = t.appendOutcomes(ids, t.lookUp(block, starts[i:n], ends[i:n]))
		}
		done := min(len(text), 64*masks)
		if len(starts) > len(ends) {
			done = int(starts[len(ends)])
		}
		if done == 0 { // one stretch fills the block
			for done < len(text) && t.scanner.inStretch[text[done]] != 0 {
				done++
			}
			t.Undecodable += t.splitter.split(text[:done], func(word []byte) { ids = append(ids, t.dictionary.ID(word)) })
		}
		text = text[done:]
	}
	return ids
}

// firstBlock returns the start of text in memory that the kernels may overread.
func (t *Tokenizer) firstBlock(text []byte) (block []byte, masks int) {
	if len(text) >= blockBytes+overread {
		return text, blockMasks
	}
	n := copy(t.padded[:], text)
	masks = min(n/64+1, blockMasks)
	for i := n; i < 64*masks+2; i++ {
		t.padded[i] = ' '
	}
	return t.padded[:], masks
}

// lookUp returns the outcomes of a group of stretches.
func (t *Tokenizer) lookUp(block []byte, starts, ends []uint16) []outcome {
	t.cache.bound()
	outcomes := t.outcomes[:len(starts)]
	t.scanner.hash(t.cache.buckets, block, starts, ends, t.keys[:], outcomes)
	missed := t.missed[:t.scanner.match(t.cache.buckets, t.keys[:], outcomes, t.missed[:])]

	t.words.reset()
	t.misses = t.misses[:0]
	for _, i := range missed {
		before := len(t.words.entries)
		undecodable := t.splitter.split(block[starts[i]:ends[i]], t.words.add)
		t.Undecodable += undecodable
		t.misses = append(t.misses, miss{len(t.words.entries) - before, undecodable > 0})
	}
	t.wordIDs = t.dictionary.appendIDs(t.wordIDs[:0], &t.words)

	ids := t.wordIDs
	for j, i := range missed {
		bucket, m := outcomes[i], t.misses[j]
		outcomes[i], ids = t.cache.outcomeOf(ids[:m.words]), ids[m.words:]
		if !m.undecodable { // else it must be counted each time
			t.cache.remember(bucket, entry{t.keys[i].key, outcomes[i]})
		}
	}
	return outcomes
}

func (t *Tokenizer) appendOutcomes(ids []uint32, outcomes []outcome) []uint32 {
	for {
		ids = slices.Grow(ids, len(outcomes))
		written, taken := t.scanner.compact(ids[len(ids):][:len(outcomes)], outcomes)
		if ids = ids[:len(ids)+written]; taken == len(outcomes) {
			return ids
		}
		ids, outcomes = append(ids, t.cache.list(outcomes[taken])...), outcomes[taken+1:]
	}
}
