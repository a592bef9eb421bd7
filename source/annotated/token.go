// Package annotated reads text that has one token on each line: CoNLL-U, and the vertical
// format of CWB and Sketch Engine. It gives one layer of the tokens, which are not split again.
package annotated

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"wordburst/source"
)

type token struct{ form, lemma, pos []byte }

// A writer writes the layer that was asked for.
type writer struct {
	source.Annotations
	lower cases.Caser
}

func newWriter(a source.Annotations) *writer { return &writer{a, cases.Lower(language.Und)} }

func (w *writer) needsLemmas() bool { return w.Layer != "" && w.Layer != "form" }

// append leaves out punctuation. A token with no lemma stands for its own.
func (w *writer) append(dst []byte, t token) []byte {
	if !bytes.ContainsFunc(t.form, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == utf8.RuneError }) {
		return dst
	}
	word := t.form
	if w.needsLemmas() && !isUnknown(t.lemma) {
		word = t.lemma
	}
	start := len(dst)
	dst = w.appendFolded(dst, word)
	if w.Layer == "lemma+pos" {
		dst = append(append(dst, '/'), t.pos...)
	}
	if bytes.ContainsFunc(dst[start:], unicode.IsSpace) {
		dst = append(dst[:start], bytes.Join(bytes.Fields(dst[start:]), []byte("_"))...)
	}
	return append(dst, '\n')
}

func isUnknown(lemma []byte) bool {
	switch string(lemma) {
	case "", "_", "<unknown>", "@card@":
		return true
	}
	return false
}

func (w *writer) appendFolded(dst, word []byte) []byte {
	switch {
	case !utf8.Valid(word): // for the tokenizer to report
		return append(dst, word...)
	case w.KeepCase:
		return norm.NFC.Append(dst, word...)
	case bytes.ContainsFunc(word, func(r rune) bool { return unicode.ToLower(r) != r }):
		word = w.lower.Bytes(word)
	}
	return norm.NFC.Append(dst, word...)
}

// splitTabs fills columns with the first of a line's.
func splitTabs(columns [][]byte, line []byte) [][]byte {
	columns = columns[:0]
	for column := range bytes.SplitSeq(line, []byte("\t")) {
		if len(columns) == cap(columns) {
			break
		}
		columns = append(columns, column)
	}
	return columns
}
