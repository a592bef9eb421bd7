package lexicon_test

import (
	"strings"
	"testing"

	"wordburst/internal/pipeline/lexicon"
	"wordburst/pipeline/token"
)

func TestRowsOfLemmasThatCannotBeUsedAreCounted(t *testing.T) {
	table, err := lexicon.ReadLemmas(strings.NewReader("form;lemma\nSaw;see\nsaw;saw\nice creams;ice cream\nseen;see\n"), "a.csv", token.Rules{})
	if err != nil || len(table.Lemmas) != 2 || table.Lemmas.Of("saw") != "see" || table.Unusable != 1 || table.Ambiguous != 1 {
		t.Errorf("%+v, %v", table, err)
	}
}

func FuzzReadLemmas(f *testing.F) {
	f.Add("lemma\tform\ngo\twent\n")
	f.Fuzz(func(t *testing.T, text string) {
		if table, err := lexicon.ReadLemmas(strings.NewReader(text), "a.csv", token.Rules{}); err == nil && len(table.Lemmas) == 0 {
			t.Error("no lemmas, and no error")
		}
	})
}
