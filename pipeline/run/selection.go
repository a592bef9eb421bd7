package run

import (
	"cmp"
	"fmt"
	"io"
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
	only, except string // files
	named        []string
}

func (t *task) choice() choice {
	return choice{minCount: t.MinCount, only: t.Words, except: t.ExcludeWords}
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
	selection.Only, err = readWordList(c.only, rules)
	if err == nil {
		selection.Except, err = readWordList(c.except, rules)
	}
	if err != nil {
		return selection, err
	}
	for _, name := range c.named {
		word, err := asWord(name, rules)
		if err != nil {
			return selection, err
		} else if selection.Only == nil {
			selection.Only = map[string]bool{}
		}
		selection.Only[word] = true
	}
	return selection, nil
}

// readWordList reads a list of one entry on each line by the corpus's own rules, as [asWord] does a name.
func readWordList(path string, rules token.Rules) (map[string]bool, error) {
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
		// What the rules make nothing of stays as it is, so that it is reported as having no row.
		if entry := cmp.Or(strings.Join(rules.Words([]byte(line)), " "), strings.TrimSpace(line)); entry != "" {
			words[entry] = true
		}
	}
	return words, nil
}

// asWord reads a name by the corpus's own rules, so that "Pierre’s" finds "pierre's".
func asWord(name string, rules token.Rules) (string, error) {
	words := rules.Words([]byte(name))
	if len(words) != 1 {
		return "", pipeline.Usagef("--word %q is not one word as they are counted: repeat --word for several, and see --numbers", name)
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
