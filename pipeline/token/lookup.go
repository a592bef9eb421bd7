package token

import "slices"

// groupSize is how many stretches are looked up together: their buckets fit the
// first-level cache.
const groupSize = 256

// A miss is what the rules made of a stretch that was not in the cache.
type miss struct{ words, undecodable int }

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
		t.misses = append(t.misses, miss{len(t.words.entries) - before, undecodable})
	}
	t.wordIDs = t.dictionary.appendIDs(t.wordIDs[:0], &t.words)

	ids := t.wordIDs
	for j, i := range missed {
		bucket, m := outcomes[i], t.misses[j]
		outcomes[i], ids = t.cache.outcomeOf(ids[:m.words], m.undecodable), ids[m.words:]
		t.keys[i].outcome = outcomes[i]
		t.cache.remember(bucket, &t.keys[i])
	}
	return outcomes
}

func (t *Tokenizer) appendOutcomes(ids []uint32, outcomes []outcome) []uint32 {
	for {
		ids = slices.Grow(ids, len(outcomes))
		written, taken := t.scanner.compact(ids[len(ids):][:len(outcomes)], outcomes)
		ids = ids[:len(ids)+written]
		if taken == len(outcomes) {
			return ids
		}
		listed, undecodable := t.cache.list(outcomes[taken] &^ Stop)
		t.Undecodable += undecodable
		ids = append(ids, listed...)
		if len(listed) > 0 {
			ids[len(ids)-1] |= outcomes[taken] & Stop
		}
		outcomes = outcomes[taken+1:]
	}
}
