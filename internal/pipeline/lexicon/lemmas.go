package lexicon

import (
	"errors"
	"fmt"
	"io"

	"wordburst/pipeline/token"
)

// A LemmaTable is what a file of lemmas holds, with the rows that could not be used.
type LemmaTable struct {
	Lemmas token.Lemmas
	// Unusable counts the rows whose form or lemma is not one word, and Ambiguous
	// those that give a form a further lemma. Its first holds.
	Unusable, Ambiguous int
}

// ReadLemmas reads CSV or TSV as a spreadsheet saves it, by a corpus's rules for words. A header names
// the columns form and lemma; without one they come in that order. Errors begin with name.
func ReadLemmas(r io.Reader, name string, rules token.Rules) (table LemmaTable, err error) {
	rows, err := readSheet(r)
	if err == nil {
		table, err = collectLemmas(rows, rules)
	}
	if err != nil {
		return table, fmt.Errorf("%s: %w", name, err)
	}
	return table, nil
}

func collectLemmas(rows []row, rules token.Rules) (table LemmaTable, err error) {
	for len(rows) > 0 && isTitle(rows[0]) {
		rows = rows[1:]
	}
	formAt, lemmaAt, headed := 0, 1, false
	if len(rows) > 0 {
		if form, lemma := rows[0].find("form", "word", "token"), rows[0].find("lemma"); form >= 0 && lemma >= 0 {
			formAt, lemmaAt, headed, rows = form, lemma, true, rows[1:]
		}
	}
	table.Lemmas = token.Lemmas{}
	lemmas := map[string]bool{}
	for _, r := range rows {
		if r.cell(formAt) == "" || r.cell(lemmaAt) == "" {
			return table, fmt.Errorf("line %d: give a form and its lemma, parted by a tab or comma, as in \"went,go\"", r.line)
		}
		form, lemma := rules.Words([]byte(r.cell(formAt))), rules.Words([]byte(r.cell(lemmaAt)))
		if len(form) != 1 || len(lemma) != 1 {
			table.Unusable++
			continue
		}
		lemmas[lemma[0]] = true
		if first, seen := table.Lemmas[form[0]]; !seen {
			table.Lemmas[form[0]] = lemma[0]
		} else if first != lemma[0] {
			table.Ambiguous++
		}
	}
	switch {
	case len(table.Lemmas) == 0:
		return table, errors.New("no lemmas; give each row a form and its lemma, such as \"went,go\", parted by a tab or comma")
	case !headed && len(lemmas) > len(table.Lemmas):
		return table, errors.New("the first column has fewer different words than the second, so it may hold the lemmas: add a first line that names the columns, lemma and form")
	}
	return table, nil
}
