package codec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// Gaps that are long and short by turns, for stretches, have a memory that is well above 0.
func TestAMigratedWordTakesItsCorrelationFromItsMemory(t *testing.T) {
	dictionary, random := token.NewDictionary(), rand.New(rand.NewPCG(1, 1))
	counter := recur.NewCounter(recur.Settings{}, dictionary, 1)
	word, filler := dictionary.ID([]byte("a")), dictionary.ID([]byte("b"))
	var gaps []float64
	for i := range 2000 {
		gap := 1 + int(random.ExpFloat64()*float64(20+i/50%2*200))
		counter.Add(append(slices.Repeat([]uint32{filler}, gap-1), word))
		gaps = append(gaps, float64(gap))
	}
	summary := counter.Summary(1)
	w := &summary.Words[0]
	w.BinProducts, w.LastBin = 0, 0
	migrate(summary, w)
	want := rhoAtNoMemory + rhoPerMemory*stat.Correlation(gaps[1:len(gaps)-1], gaps[2:], nil)
	if got := w.BinCorrelation(); math.Abs(got-want) > 1e-3 || want < 0.3 {
		t.Errorf("ρ is %v, want %v", got, want)
	}
}
