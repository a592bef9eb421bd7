package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/token"
)

// fitFlags say which words are fitted, and how.
type fitFlags struct {
	MinCount     uint64  `json:"min-count" group:"fit" default:"100" help:"Fit the words used at least this often."`
	Cutoff       uint64  `json:"cutoff" group:"fit" default:"50" help:"Fit the gaps above this length."`
	Trim         *uint32 `json:"trim" group:"fit" placeholder:"N" help:"Leave out each word's N longest gaps (default: 1 in 500, up to 20)."`
	Words        string  `json:"words,omitempty" group:"fit" placeholder:"FILE" help:"Give rows only to the words in this file."`
	ExcludeWords string  `json:"exclude-words,omitempty" group:"fit" placeholder:"FILE" help:"Give no rows to the words in this file."`

	named []string // by --word
}

func (f *fitFlags) fitOptions() fit.Options {
	options := fit.Options{Cutoff: f.Cutoff, Trim: fit.AutoTrim}
	if f.Trim != nil {
		options.Trim = int64(*f.Trim)
	}
	return options
}

func (f *fitFlags) selection(rules token.Rules) (selection fit.Selection, err error) {
	selection.MinCount = f.MinCount
	selection.Only, err = readWordList(f.Words, rules)
	if err == nil {
		selection.Except, err = readWordList(f.ExcludeWords, rules)
	}
	if err == nil {
		err = f.addNamed(&selection, rules)
	}
	return selection, err
}

// readWordList reads a list by the corpus's own rules, as [asWord] does a name.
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
	for _, word := range rules.Words(text) {
		words[word] = true
	}
	return words, nil
}
