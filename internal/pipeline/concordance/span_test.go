package concordance_test

import (
	"slices"
	"testing"

	"wordburst/internal/pipeline/concordance"
	"wordburst/pipeline/token"
)

func spansOf(locator *concordance.Locator, text []byte) []concordance.Span {
	indexes := make([]int, len(locator.Rules.Words(text)))
	for i := range indexes {
		indexes[i] = i
	}
	return locator.Spans(text, indexes)
}

func newLocator() *concordance.Locator {
	return &concordance.Locator{Tokenizer: token.NewTokenizer(token.Rules{}, token.NewDictionary())}
}

func TestEachWordIsFoundAsItWasWritten(t *testing.T) {
	text := []byte("“L’Amour,” lme4 and/or www.x.org ﬁne--Ärger.\n紅樓，夢 a,a")
	var got []string
	for _, span := range spansOf(newLocator(), text) {
		got = append(got, string(text[span.From:span.To]))
	}
	if want := []string{"L", "Amour", "and", "or", "ﬁne", "Ärger", "紅", "樓", "夢", "a", "a"}; !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func FuzzLinesLieWithinTheirText(f *testing.F) {
	f.Add([]byte("a\x1b[1mb c\u00AD\nd e@f.g \xff紅"))
	locator := newLocator()
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, use := range spansOf(locator, text[:min(len(text), 300)]) {
			line := concordance.LineOf(text, use)
			if !slices.IsSorted([]int{0, line.From, use.From, use.To, line.To, len(text)}) {
				t.Fatalf("the use %v has the line %v", use, line)
			} else if _, found := concordance.Stored(text, text, use, 0); !found {
				t.Fatalf("the use %v is not in its own text", use)
			}
		}
	})
}
