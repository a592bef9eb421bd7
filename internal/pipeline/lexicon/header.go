package lexicon

import (
	"slices"
	"strings"
)

// columns says which cell of a row holds what; -1 is none.
type columns struct{ word, class, pos int }

// findTable returns the layout and the rows of data, without titles and headers.
func findTable(rows []row) (columns, []row) {
	if i := slices.IndexFunc(rows, isHeader); i >= 0 && !slices.ContainsFunc(rows[:i], isEntry) {
		// Files that were joined repeat their header.
		at := named(rows[i])
		return at, slices.DeleteFunc(rows[i:], func(r row) bool { return named(r) == at })
	}
	for len(rows) > 0 && isTitle(rows[0]) {
		rows = rows[1:]
	}
	return unnamed, rows
}

var unnamed = columns{word: 0, class: 1, pos: 2}

func named(header row) columns {
	return columns{
		word:  header.find("word", "words"),
		class: header.find("class", "semanticclass"),
		pos:   header.find("pos", "partofspeech"),
	}
}

var withoutSpacing = strings.NewReplacer(" ", "", "\u00a0", "", "_", "", "-", "")

func (r row) find(names ...string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool {
		return slices.Contains(names, withoutSpacing.Replace(strings.ToLower(cell)))
	})
}

func isHeader(r row) bool {
	at := named(r)
	return at.word >= 0 && at.class >= 0
}

func isEntry(r row) bool {
	_, _, err := unnamed.parse(r)
	return err == nil
}

// isTitle is strict, so that a first word that lacks its class is not passed
// over. The "=" is that of Excel's "sep=;" line.
func isTitle(r row) bool {
	return len(r.cells) == 1 && strings.ContainsAny(r.cells[0], " =")
}
