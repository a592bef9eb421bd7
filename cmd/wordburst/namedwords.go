package main

import (
	"fmt"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
	"wordburst/pipeline/token"
)

// naming returns the flags that give rows to the words of --word alone, however rare they are.
func (f *fitFlags) naming(words []string) *fitFlags {
	if len(words) == 0 {
		return f
	}
	named := *f
	named.MinCount, named.named = 1, words
	return &named
}

// addNamed adds the words of --word to a selection.
func (f *fitFlags) addNamed(selection *fit.Selection, rules token.Rules) error {
	for _, name := range f.named {
		word, err := asWord(name, rules)
		if err != nil {
			return err
		} else if selection.Only == nil {
			selection.Only = map[string]bool{}
		}
		selection.Only[word] = true
	}
	return nil
}

// asWord reads a name by the corpus's own rules, so that "Pierre’s" finds "pierre's".
func asWord(name string, rules token.Rules) (string, error) {
	words := rules.Words([]byte(name))
	if len(words) != 1 {
		return "", usagef("--word %q is not one word as they are counted: repeat --word for several, and see --numbers and --single-letters", name)
	}
	return words[0], nil
}

// findWords returns the words of --word, each of which must have a row.
func findWords(s *study.Study, names []string) (words []string, err error) {
	for _, name := range names {
		word, err := asWord(name, s.Summary.Settings.Rules)
		if err != nil {
			return nil, err
		} else if !slices.ContainsFunc(s.Rows, func(r fit.Row) bool { return r.Text == word }) {
			return nil, fmt.Errorf("%q has no row: the text lacks it, or --min-count or a word list leaves it out", word)
		}
		words = append(words, word)
	}
	return words, nil
}
