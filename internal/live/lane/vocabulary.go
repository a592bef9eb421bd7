package lane

import (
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

func (v *vocabulary) remove(id uint32) { v.has[id], v.size = false, v.size-1 }

func (v *vocabulary) reset() { v.has, v.size = v.has[:0], 0 }

// boundVocabulary notes the words of a thread that has closed. Past the bound it
// forgets a quarter, so that this is seldom needed.
func (l *Lane) boundVocabulary(thread []post) {
	for i := range thread {
		l.closed.vocabulary.add(thread[i].words...)
	}
	if bound := l.settings.Vocabulary; l.closed.vocabulary.size > bound {
		l.closed.current.count()
		l.closed.current.counter.ForgetRarest(l.closed.vocabulary.size-(bound-bound/4), func(id uint32, uses uint64) {
			l.counts.ForgottenWords++
			l.counts.ForgottenUses += uses
			l.closed.vocabulary.remove(id)
		})
	}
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
