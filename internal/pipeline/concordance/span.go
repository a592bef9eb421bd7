// Package concordance finds counted words again in the text that they were read from.
package concordance

import (
	"sort"
	"unicode/utf8"

	"wordburst/pipeline/token"
)

// A Span is some bytes of a text.
type Span struct{ From, To int }

// A Locator tells where a text's words lie. It asks the rules, and knows none itself.
// It is not safe for concurrent use.
type Locator struct {
	Rules     token.Rules
	Tokenizer *token.Tokenizer
	ids       []uint32
}

// Spans returns the bytes of the words with some indexes, which ascend. It halves the
// text until each is in a piece that cannot be cut, so a few cost about two tokenisings.
func (l *Locator) Spans(text []byte, indexes []int) []Span {
	return l.appendSpans(nil, text, Span{0, len(text)}, 0, indexes)
}

func (l *Locator) appendSpans(spans []Span, text []byte, piece Span, first int, indexes []int) []Span {
	if len(indexes) == 0 {
		return spans
	}
	part := text[piece.From:piece.To]
	cut := l.Rules.Cut(part[:token.RuneStart(part, len(part)/2)])
	if cut == 0 && len(part) > 1 {
		cut = l.Rules.Cut(part[:token.RuneStart(part, len(part)-1)])
	}
	if cut == 0 {
		words := l.Rules.Words(part)
		for _, index := range indexes {
			span := l.within(part, words, index-first)
			spans = append(spans, Span{piece.From + span.From, piece.From + span.To})
		}
		return spans
	}
	l.ids = l.Tokenizer.Append(l.ids[:0], part[:cut])
	middle := first + len(l.ids)
	n := sort.SearchInts(indexes, middle)
	spans = l.appendSpans(spans, text, Span{piece.From, piece.From + cut}, first, indexes[:n])
	return l.appendSpans(spans, text, Span{piece.From + cut, piece.To}, middle, indexes[n:])
}

// within finds the shortest start of a piece that holds its k-th word, then the shortest end of that.
func (l *Locator) within(piece []byte, words []string, k int) Span {
	if k >= len(words) {
		return Span{}
	}
	to := sort.Search(len(piece), func(n int) bool {
		got := l.Rules.Words(piece[:token.RuneStart(piece, n)])
		return len(got) > k+1 || len(got) == k+1 && got[k] == words[k]
	})
	for from := to - 1; from > max(0, to-2*token.MaxWordBytes); from-- {
		if got := l.Rules.Words(piece[from:to]); utf8.RuneStart(piece[from]) && len(got) > 0 && got[len(got)-1] == words[k] {
			return Span{from, to}
		}
	}
	return Span{0, to}
}
