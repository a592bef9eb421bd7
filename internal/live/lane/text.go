package lane

import (
	"slices"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// waitingWords is how much text gathers before it is counted. A snapshot shares
// what waits for free, but costs the lane a copy of its counter at the next count.
const waitingWords = 1 << 20

// A text is a run of closed threads.
type text struct {
	settings   recur.Settings
	dictionary *token.Dictionary
	counter    *recur.Counter // nil while nothing is counted
	shared     bool           // the counter is read by a copy of this text
	waiting    [][]post       // only appended to
	weight     int            // of waiting
}

func resumeText(summary *recur.Summary, dictionary *token.Dictionary) text {
	return text{settings: summary.Settings, dictionary: dictionary, counter: recur.Resume(summary, dictionary)}
}

func (t *text) add(thread []post) {
	t.waiting = append(t.waiting, thread)
	for i := range thread {
		t.weight += thread[i].weight()
	}
	if t.weight >= waitingWords {
		t.count()
	}
}

func (t *text) count() {
	if t.counter == nil {
		t.counter = recur.NewCounter(t.settings, t.dictionary, 1)
	} else if t.shared {
		t.counter = t.counter.Clone()
	}
	for _, thread := range t.waiting {
		for i := range thread {
			t.counter.Add(thread[i].words)
		}
		t.counter.EndThread()
	}
	t.shared, t.waiting, t.weight = false, nil, 0
}

// renumber moves the text to another dictionary, and tells added the new id of each of its words.
func (t *text) renumber(dictionary *token.Dictionary, added func(id uint32)) {
	if t.counter != nil || len(t.waiting) > 0 {
		t.count()
		t.counter = t.counter.Renumbered(dictionary, added)
	}
	t.dictionary = dictionary
}

// share returns a copy that later additions leave as it is.
func (t *text) share() text {
	t.shared = true
	return *t
}

// summary summarises the text followed by more threads. Unless the text is
// shared, it is of no use afterwards.
func (t text) summary(minCount uint64, more ...[]post) *recur.Summary {
	t.waiting = slices.Concat(t.waiting, more)
	t.count()
	return t.counter.Summary(minCount)
}

// toStore is the summary of all words, which it does not hold all at once.
func (t text) toStore() *recur.Summary {
	t.count()
	return t.counter.LazySummary()
}
