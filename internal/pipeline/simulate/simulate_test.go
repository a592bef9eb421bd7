package simulate

import (
	"math"
	"testing"
)

func uses(m Model) (n float64) {
	for range m.Uses() {
		n++
	}
	return n
}

// Rounded up, an exponential gap is geometric, with the mean 1/(1 − exp(−1/scale)).
func TestScaleOfABagOfWords(t *testing.T) {
	for _, mean := range []float64{1.5, 10, 1e6} {
		if got, want := scaleFor(1, mean), -1/math.Log1p(-1/mean); math.Abs(got/want-1) > 1e-3 {
			t.Errorf("mean %v: scale %v, want %v", mean, got, want)
		}
	}
}

func TestShortGapsKeepTheirMean(t *testing.T) {
	if got := uses(Model{Words: []Word{{"w", 0.5, 4}}, Length: 1_000_000}); math.Abs(got/250_000-1) > 0.015 {
		t.Errorf("%v uses, want about 250,000", got)
	}
}

// A process that began with a use would put several times as many in a short text.
func TestTheStartIsLikeAnyOtherPlace(t *testing.T) {
	var total float64
	for seed := range uint64(4000) {
		total += uses(Model{Words: []Word{{"w", 0.4, 1000}}, Length: 500, Seed: seed})
	}
	if math.Abs(total/2000-1) > 0.15 {
		t.Errorf("%v uses, want about 2,000", total)
	}
}
