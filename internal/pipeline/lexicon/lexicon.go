// Package lexicon gives words the semantic classes of Altmann, Pierrehumbert and
// Motter (2009), from a built-in model-labelled English list or a user's own.
package lexicon

import (
	_ "embed" // for the English list
	"strings"
	"sync"
)

// A Lexicon maps lower-case word forms to their labels.
type Lexicon map[string]Entry

// Class returns the class of a word in any case, or 0 if it is not listed.
func (l Lexicon) Class(word string) int { return l[strings.ToLower(word)].Class }

// An Entry labels one word form.
type Entry struct {
	Class int    // the lowest semantic type in which the word commonly occurs
	POS   string // its usual part of speech in that class, or empty if not given
}

// The semantic classes, from the most concrete up (Text S1, section I C).
const (
	Entity    = 1 // proper names
	Predicate = 2 // common nouns, prepositions, intersective adjectives, extensional verbs
	Modifier  = 3 // other adjectives, intensional verbs, present participles, adverbs of time and place
	Operator  = 4 // determiners, subordinators, auxiliaries, raising and control verbs, modal adverbs
)

// ClassName names a class from [Entity] to [Operator], and is empty for any other.
func ClassName(class int) string {
	return classNames[class]
}

var classNames = map[int]string{
	Entity:    "entities",
	Predicate: "predicates and relations",
	Modifier:  "modifiers",
	Operator:  "higher-level operators",
}

// The parts of speech.
const (
	Name        = "name"
	Noun        = "noun"
	Verb        = "verb" // participles too
	Adjective   = "adjective"
	Adverb      = "adverb"
	Preposition = "preposition"
	Determiner  = "determiner"
	Conjunction = "conjunction"
	Auxiliary   = "auxiliary"
	Numeral     = "numeral"
	Quantifier  = "quantifier" // quantificational nouns: everyone, something
	Other       = "other"
)

var partsOfSpeech = []string{
	Name, Noun, Verb, Adjective, Adverb, Preposition,
	Determiner, Conjunction, Auxiliary, Numeral, Quantifier, Other,
}

// EnglishName is what outputs call the built-in lexicon.
const EnglishName = "model-labelled English"

// English returns the model-labelled lexicon of frequent English words. Callers
// share it and must not change it.
//
// A language model coded each word from an alphabetical list, with no count or
// β in sight, by the rules of Text S1, section I C. Where those are silent,
// adverbs of manner are class 3, conjunctions are class 4, negated auxiliaries
// (don't) go with their auxiliary, and an ordinary word is class 1 only if it is
// also a common given name (bill) or mostly a name (java). Forms of be, personal
// pronouns, possessives, subject-verb contractions, interjections, titles and
// codes are left out.
func English() Lexicon { return english() }

//go:embed english.tsv
var englishTable string

var english = sync.OnceValue(func() Lexicon {
	words, err := Read(strings.NewReader(englishTable), "english.tsv")
	if err != nil {
		panic(err)
	}
	return words
})
