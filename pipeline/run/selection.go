package run

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
	"wordburst/pipeline/token"
)

// A choice says which words get rows.
type choice struct {
	minCount     uint64
	alsoCounted  uint64 // unless zero, the summary holds the words used this often too
	only, except string // files
	named        []string
	lemmas       token.Lemmas
}

func (t *task) choice() choice {
	return choice{minCount: t.MinCount, only: t.Words, except: t.ExcludeWords, lemmas: t.lemmas}
}

// naming returns the choice that gives rows to the words of --word alone, however rare they are.
func (c choice) naming(words []string) choice {
	if len(words) > 0 {
		c.minCount, c.named = 1, words
	}
	return c
}

func (c choice) selection(rules token.Rules) (selection fit.Selection, err error) {
	selection.MinCount = c.minCount
	selection.Only, err = c.readWordList(c.only, rules)
	if err == nil {
		selection.Except, err = c.readWordList(c.except, rules)
	}
	if err != nil {
		return selection, err
	}
	for _, name := range c.named {
		word, err := c.asWord(name, rules)
		if err != nil {
			return selection, err
		} else if selection.Only == nil {
			selection.Only = map[string]bool{}
		}
		selection.Only[word] = true
	}
	return selection, nil
}

// readWordList reads a list of one entry on each line by the corpus's own rules, as [choice.asWord] does a name.
func (c choice) readWordList(path string, rules token.Rules) (map[string]bool, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	} else if !utf8.Valid(text) || slices.Contains(text, 0) {
		return nil, fmt.Errorf("%s: the word list is not UTF-8: save it as UTF-8 text", path)
	}
	words := map[string]bool{}
	for line := range strings.Lines(strings.ReplaceAll(string(text), "\r", "\n")) {
		// What the rules would lose some of stays as it is, so that it is reported as having no row.
		if entry, err := c.asWord(line, rules); err == nil {
			words[entry] = true
		} else if entry := strings.TrimSpace(line); entry != "" {
			words[entry] = true
		}
	}
	return words, nil
}

// spell reads a word or phrase as the corpus is read, so that "Pierre’s" finds "pierre's".
func (c choice) spell(name string, rules token.Rules) string {
	phrase := rules.Phrase(name)
	for i := range phrase {
		phrase[i].Word = c.lemmas.Of(phrase[i].Word)
	}
	return rules.Spell(phrase)
}

// asWord spells a name, each part of which must hold a word.
func (c choice) asWord(name string, rules token.Rules) (string, error) {
	word := c.spell(name, rules)
	if word == "" || losesPart(name, rules) {
		return "", pipeline.Usagef("%q is not a word or phrase as they are counted: see --numbers and --tokens", name)
	}
	return word, nil
}

// losesPart reports whether the rules would take a name for another, as "Windows 95" for "windows".
func losesPart(name string, rules token.Rules) bool {
	return slices.ContainsFunc(strings.Fields(name), func(part string) bool {
		return rules.Words([]byte(part)) == nil && strings.ContainsAny(part, "0123456789")
	})
}

// namesPhrase reports whether --word or --words does. A phrase takes a second pass, and the text's punctuation.
func (t *task) namesPhrase() bool {
	selection, _ := t.choice().naming(t.Word).selection(t.Rules()) // whatever uses it reports the error
	return slices.ContainsFunc(slices.Collect(maps.Keys(selection.Only)), t.Rules().IsPhrase)
}

// findWords returns the words of --word, each of which must have a row.
func (t *task) findWords(s *study.Study, names []string) (words []string, err error) {
	for _, name := range names {
		word, err := t.choice().asWord(name, s.Summary.Settings.Rules)
		switch {
		case err != nil:
			return nil, err
		case s.Summary.Settings.Rules.IsPhrase(word) && s.Text() == nil:
			return nil, pipeline.Usagef("%q is a phrase: %w", word, study.ErrNoPositions)
		case !slices.ContainsFunc(s.Rows, func(r fit.Row) bool { return r.Text == word }):
			return nil, fmt.Errorf("%q has no row: the text lacks it, or --min-count or a word list leaves it out", word)
		}
		words = append(words, word)
	}
	return words, nil
}
