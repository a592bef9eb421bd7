package lane

import (
	"cmp"
	"slices"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// A vocabulary is the set of words in the current slice.
type vocabulary struct {
	has  []bool // by id
	size int
}

func (v *vocabulary) add(words ...uint32) {
	for _, marked := range words {
		id := marked &^ token.Stop
		if int(id) >= len(v.has) {
			v.has = append(v.has, make([]bool, int(id)+1-len(v.has))...)
		}
		if !v.has[id] {
			v.has[id] = true
			v.size++
		}
	}
}

func (v *vocabulary) reset() { v.has, v.size = v.has[:0], 0 }

// boundVocabulary notes the words of a thread that has closed. Past the bound it
// forgets a quarter, so that this is seldom needed.
func (l *Lane) boundVocabulary(thread []post) {
	for i := range thread {
		l.closed.vocabulary.add(thread[i].words...)
	}
	if bound := l.settings.Vocabulary; l.closed.vocabulary.size > bound {
		summary := l.closed.current.summary(0)
		l.forgetRarest(summary, len(summary.Words)-(bound-bound/4))
		l.resume(summary)
	}
}

// forgetRarest forgets the n least used words and, of equals, those longest unused.
// Their positions stay taken, so the other words' gaps do not change.
func (l *Lane) forgetRarest(summary *recur.Summary, n int) {
	byRarity := make([]*recur.Word, len(summary.Words))
	for i := range byRarity {
		byRarity[i] = &summary.Words[i]
	}
	slices.SortFunc(byRarity, func(a, b *recur.Word) int { return cmp.Or(cmp.Compare(a.Count, b.Count), cmp.Compare(a.Last, b.Last)) })
	for _, w := range byRarity[:n] {
		l.counts.ForgottenWords++
		l.counts.ForgottenUses += w.Count
		w.Count = 0
	}
	summary.Words = slices.DeleteFunc(summary.Words, func(w recur.Word) bool { return w.Count == 0 })
}

// resume makes a summary the current slice.
func (l *Lane) resume(summary *recur.Summary) {
	l.closed.vocabulary.reset()
	if summary.Length == 0 {
		l.closed.current = text{settings: summary.Settings, dictionary: l.dictionary}
		return
	}
	l.closed.current = resumeText(summary, l.dictionary)
	for i := range summary.Words {
		l.closed.vocabulary.add(l.dictionary.ID([]byte(summary.Words[i].Text)))
	}
}
