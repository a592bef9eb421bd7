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
	outcomes   [blockBytes]outcome
	padded     [blockBytes + 2*overread]byte
}

// NewTokenizer returns a tokenizer that adds the words it meets to dictionary.
func NewTokenizer(rules Rules, dictionary *Dictionary) *Tokenizer {
	return &Tokenizer{
		splitter:   newSplitter(rules),
		dictionary: dictionary,
		cache:      newCache(),
		scanner:    scanner{alphabet: newAlphabet(rules), kernels: fastestKernels()},
	}
}

// Append appends the words of text to ids. The end of text ends a run.
func (t *Tokenizer) Append(ids []uint32, text []byte) []uint32 {
	for len(text) > 0 {
		block, masks := t.firstBlock(text)
		starts, ends := t.scanner.scan(block, masks)
		ids = t.appendStretches(ids, block, starts[:len(ends)], ends)
		done := min(len(text), 64*masks)
		if len(starts) > len(ends) {
			done = int(starts[len(ends)])
		}
		if done == 0 { // one stretch fills the block
			for done < len(text) && t.scanner.inStretch[text[done]] != 0 {
				done++
			}
			ids = t.appendByRules(ids, text[:done])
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

func (t *Tokenizer) appendStretches(ids []uint32, block []byte, starts, ends []uint16) []uint32 {
	t.cache.bound()
	outcomes := t.outcomes[:len(starts)]
	t.scanner.probe(t.cache.buckets, block, starts, ends, outcomes)
	for i := 0; ; i++ {
		var n int
		ids, n = appendSingles(ids, outcomes[i:])
		if i += n; i == len(outcomes) {
			return ids
		}
		if outcomes[i]&unknown == 0 {
			ids = append(ids, t.cache.list(outcomes[i])...)
			continue
		}
		stretch, before, undecodable := block[starts[i]:ends[i]], len(ids), t.Undecodable
		ids = t.appendByRules(ids, stretch)
		if t.Undecodable == undecodable { // else it must be counted each time
			t.cache.remember(outcomes[i]&^unknown, stretch, ids[before:])
		}
	}
}

// appendSingles takes outcomes up to the first that has a flag, and says how many.
func appendSingles(ids []uint32, outcomes []outcome) ([]uint32, int) {
	n := len(ids)
	ids = slices.Grow(ids, len(outcomes))[:n+len(outcomes)]
	for i, o := range outcomes {
		if o >= several {
			return ids[:n], i
		}
		ids[n] = o - 1
		n += int(-o >> 31) // whether it is a word, without a branch to mispredict
	}
	return ids[:n], len(outcomes)
}

func (t *Tokenizer) appendByRules(ids []uint32, stretch []byte) []uint32 {
	t.Undecodable += t.splitter.split(stretch, func(word []byte) {
		ids = append(ids, t.dictionary.ID(word))
	})
	return ids
}
