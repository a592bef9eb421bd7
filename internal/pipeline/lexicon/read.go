package lexicon

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Read reads a lexicon from CSV or TSV as a spreadsheet saves it. A header names
// the columns word, class and, optionally, pos; without one they come in that
// order. A part of speech may be abbreviated (adj). Errors begin with name.
func Read(r io.Reader, name string) (Lexicon, error) {
	rows, err := readSheet(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	words, err := collect(findTable(rows))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return words, nil
}

func collect(at columns, rows []row) (Lexicon, error) {
	words, lines := Lexicon{}, map[string]int{}
	for _, r := range rows {
		word, entry, err := at.parse(r)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", r.line, err)
		}
		if earlier, seen := words[word]; seen && earlier != entry {
			return nil, fmt.Errorf("line %d: %q is %s here but %s on line %d; keep one of the two rows",
				r.line, word, describe(entry), describe(earlier), lines[word])
		}
		words[word], lines[word] = entry, r.line
	}
	if len(words) == 0 {
		return nil, errors.New("no words; give each row a word and its class, such as \"cat,2\"")
	}
	return words, nil
}

func describe(e Entry) string {
	return strings.TrimSpace(fmt.Sprintf("class %d %s", e.Class, e.POS))
}

func (at columns) parse(r row) (string, Entry, error) {
	word := normalize(r.cell(at.word))
	if word == "" || strings.ContainsFunc(word, unicode.IsSpace) {
		return "", Entry{}, fmt.Errorf("%q is not one word; give each row a word and its class, or delete the row", word)
	}
	class, ok := parseClass(r.cell(at.class))
	if !ok {
		return "", Entry{}, fmt.Errorf("%q has the class %q; write 1, 2, 3 or 4, or, if the columns are "+
			"not word, class, pos, give them those names in a header", word, r.cell(at.class))
	}
	pos, ok := parsePOS(r.cell(at.pos))
	if !ok {
		return "", Entry{}, fmt.Errorf("%q has the part of speech %q; leave it empty or write one of %s",
			word, r.cell(at.pos), strings.Join(partsOfSpeech, ", "))
	}
	return word, Entry{class, pos}, nil
}

var punctuation = strings.NewReplacer("’", "'", "ʼ", "'", "\u2010", "-", "\u2011", "-", "\u00ad", "", "\u200b", "")

// normalize spells a word as it is counted.
func normalize(word string) string {
	return cases.Lower(language.Und).String(norm.NFC.String(punctuation.Replace(word)))
}

func parseClass(cell string) (int, bool) {
	number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	class := int(number)
	return class, err == nil && float64(class) == number && ClassName(class) != ""
}

// parsePOS takes any abbreviation that fits only one part of speech.
func parsePOS(cell string) (string, bool) {
	if cell == "" {
		return "", true
	}
	prefix := strings.ToLower(strings.TrimSuffix(cell, "."))
	fits := slices.DeleteFunc(slices.Clone(partsOfSpeech), func(pos string) bool { return !strings.HasPrefix(pos, prefix) })
	if len(fits) != 1 {
		return "", false
	}
	return fits[0], true
}
