package wbs

import (
	"strings"

	"wordburst/pipeline/recur"
)

// A trace is enough of a summary to find its text within a longer one: a sample of
// the words that it uses once. It needs nothing stored, so a join stays byte for
// byte the summary of the whole.
type trace struct {
	length uint64
	marks  []mark
}

type mark struct {
	word     string
	position uint64
}

const (
	mostMarks = 512
	// enoughMarks at the same distances from each other are no chance.
	enoughMarks = 8
)

func traceOf(s *recur.Summary) trace {
	var once []*recur.Word
	for i := range s.Words {
		if s.Words[i].Count == 1 {
			once = append(once, &s.Words[i])
		}
	}
	t := trace{s.Length, make([]mark, min(len(once), mostMarks))}
	for i := range t.marks {
		w := once[i*len(once)/len(t.marks)]
		t.marks[i] = mark{strings.Clone(w.Text), w.First}
	}
	return t
}

// within reports whether s holds the traced text, and after how many words. It
// must have every mark, and those that it too uses once must all be shifted alike.
func (t trace) within(s *recur.Summary) (offset uint64, found bool) {
	if t.length > s.Length {
		return 0, false
	}
	var aligned int
	for _, m := range t.marks {
		w := s.Find(m.word)
		if w == nil {
			return 0, false
		} else if w.Count > 1 {
			continue
		}
		shift := w.First - m.position // if negative, it wraps to beyond the text
		if shift > s.Length-t.length || aligned > 0 && shift != offset {
			return 0, false
		}
		offset, aligned = shift, aligned+1
	}
	return offset, aligned >= enoughMarks
}
