package classes

import (
	"fmt"
	"slices"
	"testing"

	"wordburst/internal/pipeline/lexicon"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
)

func TestSignTestsGiveThePapersProbabilities(t *testing.T) {
	even, bursty := &Word{}, &Word{}
	even.Beta = 1
	for _, c := range []struct {
		asExpected, pairs int
		p                 string
	}{{103, 116, "8e-19"}, {37, 47, "5e-05"}} {
		pairs := slices.Concat(slices.Repeat([]Pair{{even, bursty}}, c.asExpected),
			slices.Repeat([]Pair{{bursty, even}}, c.pairs-c.asExpected), []Pair{{even, even}})
		if got := fmt.Sprintf("%.0e", signTest("", pairs).P); got != c.p {
			t.Errorf("%d of %d: p is %s, want %s", c.asExpected, c.pairs, got, c.p)
		}
	}
}

func TestPairsAreMatchedByFrequencyAndByStem(t *testing.T) {
	labels := lexicon.Lexicon{}
	var rows []fit.Row
	add := func(class int, pos string, count uint64, words ...string) {
		for _, word := range words {
			labels[word] = lexicon.Entry{Class: class, POS: pos}
			rows = append(rows, fit.Row{Word: &recur.Word{Text: word, Count: count}, Beta: float64(class) / 5})
		}
	}
	add(2, lexicon.Noun, 2000, "house")
	add(3, lexicon.Verb, 1000, "walking", "believe", "hope", "doubt")
	add(2, lexicon.Noun, 950, "tree")
	add(2, lexicon.Noun, 990, "stone")
	add(3, lexicon.Adjective, 100, "perfect", "easy", "simple", "full", "true", "basic")
	add(4, lexicon.Adverb, 100, "perfectly", "easily", "simply", "fully", "truly", "basically", "only")

	var got []string
	for _, test := range Analyse(rows, labels).Tests {
		for _, p := range test.Pairs {
			got = append(got, p.Higher.Text+"/"+p.Lower.Text)
		}
	}
	want := []string{"believe/stone", "hope/tree", "perfectly/perfect", "easily/easy", "simply/simple", "fully/full", "truly/true", "basically/basic"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
