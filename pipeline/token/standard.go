package token

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// These are the standard rules within a run. Those that span runs are a [filter]'s.

// elided are the French, Italian and Catalan words that lose their vowel before another.
var elided = strings.Fields("l d j m n s t c ç qu jusqu lorsqu puisqu quoiqu un all dall dell nell sull coll quell quest anch dov com cos senz tutt nessun gl")

// emitElided emits the elided words that a run starts with, and returns the rest.
func (s *splitter) emitElided(run []byte, emit func([]byte)) []byte {
	for {
		first, rest, _ := bytes.Cut(run, []byte("'"))
		next, _ := utf8.DecodeRune(rest)
		if !strings.ContainsRune("aeiouyhàáâäæèéêëìíîïòóôöœùúûüÿ", unicode.ToLower(next)) ||
			!slices.ContainsFunc(elided, func(word string) bool { return bytes.EqualFold(first, []byte(word)) }) {
			return run
		}
		emit(s.fold(first, false))
		run = rest
	}
}

const middleDot, anoTeleia, geresh, gershayim = '·', '\u0387', '׳', '״'

func isJoiner(r rune) bool { return r == middleDot || r == anoTeleia || r == geresh || r == gershayim }

// joins reports whether a joiner stands within a word: Catalan's l·l, or between Hebrew letters.
func joins(before []byte, joiner rune, after []byte) bool {
	last, _ := utf8.DecodeLastRune(before)
	next, _ := utf8.DecodeRune(after)
	if joiner == geresh || joiner == gershayim {
		return unicode.Is(unicode.Hebrew, last) && unicode.IsLetter(next)
	}
	return last|0x20 == 'l' && next|0x20 == 'l'
}

const firstVariant, tatweel = 'Ĳ', '\u0640'

// dottedI is what İ lower-cases to, outside Turkish.
var dottedI = []byte("i\u0307")

// appendPlain appends a character, or the plain letters that a ligature or a full-width form stands for.
func appendPlain(text []byte, r rune) []byte {
	isVariant := r == 'Ĳ' || r == 'ĳ' || '\uFB00' <= r && r <= '\uFF5A'
	switch {
	case r == tatweel:
		return text
	case isVariant && classOf(r)&(letter|digit) != 0:
		return append(text, norm.NFKC.String(string(r))...)
	}
	return utf8.AppendRune(text, r)
}
