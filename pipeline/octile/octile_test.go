package octile

import (
	"math"
	"math/rand/v2"
	"testing"
)

func itself(v *float64) float64 { return *v }

func TestOctilesInterpolateAndSkipWhatIsNotFinite(t *testing.T) {
	if got, want := Of([]float64{8, math.NaN(), 0, math.Inf(1), 4}, itself), (Octiles{0, 1, 2, 3, 4, 5, 6, 7, 8}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Of(nil, itself).Median(); !math.IsNaN(got) {
		t.Errorf("the median of nothing is %v", got)
	}
}

func TestRunningOctilesAreThoseOfEachWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n, width := range map[int]int{5: 5, 100: 21, 500: 51, 3000: 201} {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(random.IntN(100))
		}
		for i, got := range Running(values, itself) {
			start := min(max(0, i-width/2), n-width)
			if want := Of(values[start:start+width], itself); got != want {
				t.Fatalf("%d of %d: got %v, want %v", i, n, got, want)
			}
		}
	}
}
