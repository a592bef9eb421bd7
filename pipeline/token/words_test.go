package token

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestWordsSortAsStringsDo(t *testing.T) {
	word := rapid.StringMatching(`(abcdefg)?[\x00ab\xFF]{0,3}`)
	rapid.Check(t, func(t *rapid.T) {
		want, dictionary := rapid.SliceOf(word).Draw(t, "words"), NewDictionary()
		var ids []uint32
		for _, w := range want {
			ids = append(ids, dictionary.ID([]byte(w)))
		}
		slices.Sort(want)
		words := dictionary.Words()
		words.Sort(ids)
		if !slices.EqualFunc(ids, want, func(id uint32, w string) bool { return string(words.At(id)) == w }) {
			t.Fatalf("%v is not the order of %q", ids, want)
		}
	})
}
