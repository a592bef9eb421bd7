// Package token turns text into words, and words into small integers.
//
// [Rules] say what a word is, once and plainly. A [Tokenizer] gives the same
// words much faster, by remembering what the rules made of each stretch of bytes.
package token

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const maxWordRunes = 64

// MaxWordBytes is the length of the longest word under any rules.
const MaxWordBytes = 256

// Rules choose among the definitions of a word in docs/method.md.
// The zero value is the default.
type Rules struct {
	Paper         bool `json:"paper"`          // the paper's words, without the standard rules for links, elision and the like
	Numbers       bool `json:"numbers"`        // keep runs that hold a digit
	SingleLetters bool `json:"single_letters"` // keep one-letter words besides a and i, as the standard rules always do
	KeepCase      bool `json:"keep_case"`      // do not lower-case
	Whitespace    bool `json:"whitespace"`     // the text is already tokenised: no other rule applies
}

func (r Rules) isStandard() bool { return !r.Paper && !r.Whitespace }

// Words returns the words of text by the plain rules.
func (r Rules) Words(text []byte) []string {
	var words []string
	if r.isStandard() {
		text = newFilter(plainKernels).apply(text)
	}
	newSplitter(r).split(text, func(word []byte) { words = append(words, string(word)) })
	return words
}

// A splitter applies the rules, reusing its buffers.
type splitter struct {
	Rules
	lower                     cases.Caser
	mapped, composed, lowered []byte
}

func newSplitter(rules Rules) *splitter {
	return &splitter{Rules: rules, lower: cases.Lower(language.Und)}
}

// split lends each word of text to emit, and returns how many runs it dropped
// because they did not decode.
func (s *splitter) split(text []byte, emit func(word []byte)) (undecodable int) {
	if s.Whitespace {
		return splitFields(text, emit)
	}
	ascii := isASCII(text)
	if !ascii {
		text = s.normalise(text)
	}
	for len(text) > 0 {
		run, holds, rest := nextRun(text)
		text = rest
		if holds&strippable != 0 {
			run = trim(run)
			_, holds, _ = nextRun(run)
		}
		if holds&apostrophe != 0 && !s.Paper {
			run = s.emitElided(run, emit)
		}
		if holds&undecoded != 0 {
			undecodable++
		}
		if len(run) == 0 || holds&(symbol|star|undecoded) != 0 || holds&digit != 0 && !s.Numbers {
			continue
		}
		if word := s.fold(run, ascii); s.allowsLength(word) {
			emit(word)
		}
	}
	return undecodable
}

func splitFields(text []byte, emit func(word []byte)) (undecodable int) {
	for field := range bytes.FieldsSeq(text) {
		if !utf8.Valid(field) {
			undecodable++
		} else if len(field) <= MaxWordBytes {
			emit(field)
		}
	}
	return undecodable
}

func (s *splitter) normalise(text []byte) []byte {
	s.mapped = s.mapped[:0]
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		r, text = readAs(r), text[size:]
		switch {
		case r == removed:
		case isJoiner(r) && (s.Paper || !joins(s.mapped, r, text)):
			s.mapped = append(s.mapped, ' ')
		case r >= firstVariant && !s.Paper:
			s.mapped = appendPlain(s.mapped, r)
		default:
			s.mapped = utf8.AppendRune(s.mapped, r)
		}
	}
	if norm.NFC.QuickSpan(s.mapped) == len(s.mapped) {
		return s.mapped
	}
	s.composed = norm.NFC.Append(s.composed[:0], s.mapped...)
	return s.composed
}

// nextRun cuts text at its first separator, and says what the run holds. It may be empty.
func nextRun(text []byte) (run []byte, holds class, rest []byte) {
	for i := 0; i < len(text); {
		class, size := byteClasses[text[i]], 1
		if class&(letter|digit) == 0 {
			class, size = firstClass(text[i:])
			switch {
			case class == separator, class == hyphen && i+1 < len(text) && text[i+1] == '-':
				return text[:i], holds, text[i+size:]
			case class == han && i == 0:
				return text[:size], han, text[size:]
			case class == han:
				return text[:i], holds, text[i:]
			}
		}
		holds, i = holds|class, i+size
	}
	return text, holds, nil
}

const strippable = apostrophe | hyphen | star | mark

func trim(run []byte) []byte {
	for len(run) > 0 {
		class, size := firstClass(run)
		if class&strippable == 0 {
			break
		}
		run = run[size:]
	}
	for len(run) > 0 && byteClasses[run[len(run)-1]]&strippable != 0 {
		run = run[:len(run)-1]
	}
	return run
}

func (s *splitter) fold(run []byte, ascii bool) []byte {
	switch {
	case s.KeepCase:
		return run
	case ascii:
		s.lowered = append(s.lowered[:0], run...)
		for i, b := range run {
			if b-'A' < 26 {
				s.lowered[i] = b | 0x20
			}
		}
	default:
		// In one go, with room to spare: a caser that has to stop may misjudge a final sigma.
		s.lowered, _, _ = transform.Append(s.lower, slices.Grow(s.lowered[:0], 2*len(run)), run)
		if !s.Paper && bytes.Contains(s.lowered, dottedI) {
			s.lowered = bytes.ReplaceAll(s.lowered, dottedI, dottedI[:1])
		}
	}
	return s.lowered
}

func (s *splitter) allowsLength(word []byte) bool {
	if len(word) == 1 && byteClasses[word[0]] == letter {
		return !s.Paper || s.SingleLetters || word[0]|0x20 == 'a' || word[0]|0x20 == 'i'
	}
	return len(word) <= maxWordRunes || utf8.RuneCount(word) <= maxWordRunes
}
