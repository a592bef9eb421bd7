package classes

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"wordburst/internal/pipeline/lexicon"
)

// A Pair is a word of a higher class and one of a lower, which the paper expects to be burstier.
type Pair struct{ Higher, Lower *Word }

// A SignTest counts the pairs that go as expected. Ties are left out.
type SignTest struct {
	Name       string
	Pairs      []Pair
	AsExpected int
	P          float64 // one-sided, as the paper's; NaN without pairs
}

func signTest(name string, pairs []Pair) SignTest {
	test := SignTest{Name: name, Pairs: slices.DeleteFunc(pairs, func(p Pair) bool { return p.Higher.Beta == p.Lower.Beta }), P: math.NaN()}
	for _, p := range test.Pairs {
		if p.Higher.Beta > p.Lower.Beta {
			test.AsExpected++
		}
	}
	if n := len(test.Pairs); n > 0 { // the lower tail of the other outcome keeps its precision
		test.P = distuv.Binomial{N: float64(n), P: 0.5}.CDF(float64(n - test.AsExpected))
	}
	return test
}

func (a *Analysis) labelled(class int, pos string) []*Word {
	return a.where(func(w *Word) bool { return w.Class == class && w.POS == pos })
}

// verbsAndNouns gives each class 3 verb, the commonest first, the unused class 2 noun
// nearest in count, if that is within a tenth. Forms in -ing are class 3 whatever they
// mean, so they are not the intensional verbs that the paper tests.
func (a *Analysis) verbsAndNouns() (pairs []Pair) {
	const furthest = 1.1
	nouns := a.labelled(lexicon.Predicate, lexicon.Noun)
	for _, verb := range a.labelled(lexicon.Modifier, lexicon.Verb) {
		ratio := func(noun *Word) float64 {
			return float64(max(noun.Count, verb.Count)) / float64(min(noun.Count, verb.Count))
		}
		nearest := -1
		for i, noun := range nouns {
			if ratio(noun) <= furthest && (nearest < 0 || ratio(noun) < ratio(nouns[nearest])) {
				nearest = i
			}
		}
		if nearest >= 0 && !strings.HasSuffix(verb.Text, "ing") {
			pairs, nouns = append(pairs, Pair{verb, nouns[nearest]}), slices.Delete(slices.Clone(nouns), nearest, nearest+1)
		}
	}
	return pairs
}

// adverbEndings turn an adverb into its adjective: perfectly, easily, simply, fully, truly, basically.
var adverbEndings = [][2]string{{"ly", ""}, {"ily", "y"}, {"ly", "le"}, {"lly", "ll"}, {"uly", "ue"}, {"ically", "ic"}}

// adverbsAndAdjectives pairs each class 4 adverb in -ly with its class 3 adjective.
func (a *Analysis) adverbsAndAdjectives() (pairs []Pair) {
	adjectives := map[string]*Word{}
	for _, w := range a.labelled(lexicon.Modifier, lexicon.Adjective) {
		adjectives[w.Text] = w
	}
	for _, adverb := range a.labelled(lexicon.Operator, lexicon.Adverb) {
		for _, ending := range adverbEndings {
			if stem, found := strings.CutSuffix(adverb.Text, ending[0]); found && adjectives[stem+ending[1]] != nil {
				pairs = append(pairs, Pair{adverb, adjectives[stem+ending[1]]})
				break
			}
		}
	}
	return pairs
}
