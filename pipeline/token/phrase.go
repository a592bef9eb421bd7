package token

import (
	"strings"
	"unicode/utf8"
)

// A Phrase is words in a row. It stands in a text only where punctuation parts its words just as it does here.
type Phrase []Term

// A Term is a word of a phrase.
type Term struct {
	Word string
	Stop bool // punctuation comes between it and the next
}

// Phrase reads a name as a text would be read. It may have one word, or none.
func (r Rules) Phrase(name string) (phrase Phrase) {
	for _, word := range r.Words([]byte(name)) {
		phrase = append(phrase, Term{Word: word})
	}
	if r.Whitespace {
		return phrase
	}
	for i, c := range name {
		if c < utf8.RuneSelf && stopBefore[c] != 0 || c >= utf8.RuneSelf && stopOutsideASCII([]byte(string(c)), 0) != 0 {
			last, _ := utf8.DecodeLastRuneInString(name[:i])
			if before := len(r.Words([]byte(name[:i]))); before > 0 && before < len(phrase) && classOf(last) != separator {
				phrase[before-1].Stop = true
			}
		}
	}
	return phrase
}

// Spell returns the name of a phrase in tables, which [Rules.Phrase] reads back.
// Any punctuation is spelt as a full stop, and Han letters take no spaces.
func (r Rules) Spell(phrase Phrase) string {
	var name strings.Builder
	for i, term := range phrase {
		name.WriteString(term.Word)
		switch {
		case i == len(phrase)-1:
		case term.Stop:
			name.WriteString(". ")
		case r.Whitespace || !isHan(term.Word) || !isHan(phrase[i+1].Word):
			name.WriteByte(' ')
		}
	}
	return name.String()
}

// IsPhrase reports whether a name has several words.
func (r Rules) IsPhrase(name string) bool { return len(r.Words([]byte(name))) > 1 }

func isHan(word string) bool {
	c, size := utf8.DecodeRuneInString(word)
	return size == len(word) && classOf(c) == han
}
