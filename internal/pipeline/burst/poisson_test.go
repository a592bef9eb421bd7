package burst_test

import (
	"slices"

	"gonum.org/v1/gonum/mathext"

	"wordburst/pipeline/collate"
)

// A poissonWord is the usual trend detector, with every other advantage of ours: it takes one
// use from a post, none from the last two authors or from a copied phrase, leaves the rest of
// the post out of the gap, follows a changing rate, and raises one alert for an episode.
type poissonWord struct {
	gaps           []float64 // the latest
	mentions, span float64
	last, post     int
	authors        [2]collate.Key
	phrase         []uint32
	bursting       bool
}

var runLengths = []int{3, 6, 12, 24, 48}

// chance is that of the least likely run of the latest gaps, corrected for trying several.
func (w *poissonWord) chance() float64 {
	least, sum, summed := 1.0, 0.0, 0
	for _, k := range runLengths {
		for ; summed < k && k <= len(w.gaps); summed++ {
			sum += w.gaps[len(w.gaps)-1-summed]
		}
		if expected := sum * w.mentions / w.span; summed == k && expected < 0.7*float64(k) {
			least = min(least, float64(len(runLengths))*mathext.GammaIncReg(float64(k), expected))
		}
	}
	return least
}

func (w *poissonWord) mention(gap float64) (alert bool) {
	w.mentions, w.span = w.mentions+1, w.span+gap
	if w.mentions > 512 {
		w.mentions, w.span = w.mentions/2, w.span/2
	}
	w.gaps = append(w.gaps[max(len(w.gaps)-slices.Max(runLengths), 0):], gap)
	chance, was := w.chance(), w.bursting
	w.bursting = chance < defaults.FalseAlerts/1e6 || was && chance < 0.05
	return w.bursting && !was
}

func (f *forum) poissonAlerts() (alerts int) {
	words, position := make([]poissonWord, f.dictionary.Words().Len()), 0
	for n, p := range f.posts {
		for i, id := range p.ids {
			w, phrase := &words[id], p.ids[max(i-4, 0):min(i+5, len(p.ids))]
			isFirst := w.post != n+1
			w.post = n + 1
			if !isFirst || slices.Contains(w.authors[:], p.Author) || slices.Equal(phrase, w.phrase) {
				continue
			}
			if w.mention(float64(position+i+1-w.last)) && int64(position) > defaults.WarmUp {
				alerts++
			}
			w.last, w.phrase, w.authors = position+len(p.ids), phrase, [2]collate.Key{p.Author, w.authors[0]}
		}
		position += len(p.ids)
	}
	return alerts
}
