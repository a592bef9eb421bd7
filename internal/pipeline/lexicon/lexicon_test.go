package lexicon

import (
	"slices"
	"strings"
	"testing"
)

func TestEnglishAgreesWithThePapersExamples(t *testing.T) {
	examples := map[int]string{
		1: "tim dejanews",
		2: "life man religion system of in against among blue talk snip come author red",
		3: "small simple certain various believe explain expect ask try learn always currently earlier somewhere anybody everything someone",
		4: "a the although but may can did let seem definitely might perfectly",
		0: "i'm mr http uk be is was he him they themselves", // not codable
	}
	for class, words := range examples {
		for word := range strings.FieldsSeq(words) {
			if got := English()[word].Class; got != class {
				t.Errorf("%s is class %d, want %d", word, got, class)
			}
		}
	}
}

func TestEnglishIsLargeAndTidy(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(englishTable), "\n")[1:]
	if n := len(English()); n < 2500 || n != len(lines) || !slices.IsSorted(lines) {
		t.Errorf("%d words on %d lines; want 2,500 or more, each once, in order", n, len(lines))
	}
	for word, entry := range English() {
		if entry.POS == "" || (entry.POS == Name) != (entry.Class == Entity) {
			t.Errorf("%s is %v", word, entry)
		}
	}
}
