package collate

import (
	"bytes"
	"cmp"
	"slices"

	"wordburst/pipeline/token"
)

const (
	commonWords = 10
	outlyingGap = 10 // times a word's mean gap
)

// An OutlierTest finds threads in another language, or of spam, as the paper
// does: there the corpus's commonest words have outlying gaps.
type OutlierTest struct {
	common   []uint32
	meanGaps []float64
	uses     []int // of each common word, in the current thread
	length   int
}

// NewOutlierTest takes the number of uses of each id in the whole corpus.
func NewOutlierTest(words token.Words, counts []uint64) *OutlierTest {
	var ids []uint32
	var length uint64
	for id, count := range counts {
		length += count
		if count > 0 {
			ids = append(ids, uint32(id))
		}
	}
	slices.SortFunc(ids, func(a, b uint32) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), bytes.Compare(words.At(a), words.At(b)))
	})
	t := &OutlierTest{common: ids[:min(len(ids), commonWords)], uses: make([]int, commonWords)}
	for _, id := range t.common {
		t.meanGaps = append(t.meanGaps, float64(length)/float64(counts[id]))
	}
	return t
}

// Add takes more words of the current thread.
func (t *OutlierTest) Add(ids []uint32) {
	t.length += len(ids)
	for _, id := range ids {
		if i := slices.Index(t.common, id); i >= 0 {
			t.uses[i]++
		}
	}
}

// EndThread reports whether the mean gap in the thread was outlying for at least
// half of the common words.
func (t *OutlierTest) EndThread() bool {
	outlying := 0
	for i, mean := range t.meanGaps {
		if float64(t.length)/float64(t.uses[i]+1) > outlyingGap*mean {
			outlying++
		}
	}
	clear(t.uses)
	t.length = 0
	return outlying > 0 && 2*outlying >= len(t.common)
}
