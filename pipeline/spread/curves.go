package spread

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/track"
)

// MaxLag is the furthest that [Correlation] looks.
const MaxLag = 100

// A Lag is the correlation C(p) of gaps that are p apart.
type Lag struct {
	P int
	C float64
}

// Correlation returns Pearson's correlation at each lag that leaves two pairs of
// gaps (Text S1, II D).
func Correlation(positions []uint64) []Lag {
	n := len(positions) - 1
	lags := make([]Lag, max(0, min(MaxLag, n-2)))
	if len(lags) == 0 {
		return nil
	}
	centre := (positions[n] - positions[0]) / uint64(n) // whole, so that the sums stay exact
	gap := func(i int) float64 { return float64(int64(positions[i+1] - positions[i] - centre)) }
	products := lagProducts(n, gap)
	sumX := float64(int64(positions[n] - positions[0] - centre*uint64(n)))
	sumY, squaresX, squaresY := sumX, products[0], products[0]
	for i := range lags {
		first, last, pairs := gap(i), gap(n-1-i), float64(n-1-i)
		sumX, squaresX, sumY, squaresY = sumX-last, squaresX-last*last, sumY-first, squaresY-first*first
		lags[i] = Lag{i + 1, (pairs*products[i+1] - sumX*sumY) / math.Sqrt((pairs*squaresX-sumX*sumX)*(pairs*squaresY-sumY*sumY))}
	}
	return lags
}

// lagProducts returns Σⱼ xⱼxⱼ₊ₚ for each p, in blocks that stay in the cache.
func lagProducts(n int, x func(int) float64) (sums [MaxLag + 1]float64) {
	const block = 2048
	values := make([]float64, 0, min(n, block+MaxLag))
	for start := 0; start < n; start += block {
		values = values[:0]
		for i := start; i < min(n, start+block+MaxLag); i++ {
			values = append(values, x(i))
		}
		for p := range min(len(sums), len(values)) {
			pairs := min(block, len(values)-p)
			sums[p] += floats.Dot(values[:pairs], values[p:p+pairs])
		}
	}
	return sums
}

// A Stage is a word's fit on the first part of a text.
type Stage struct {
	Fraction float64
	Length   uint64 // the words in that part
	Count    int
	fit.Fit
}

// Growth fits a track on growing fractions of its text (Text S1, figure 4).
func Growth(t track.Track, options fit.Options) (stages []Stage) {
	all := t.Positions
	var counts binCounts
	var done int
	for _, thousandths := range []uint64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000} {
		length := t.Length * thousandths / 1000
		count, _ := slices.BinarySearch(all, length+1)
		t.Positions, done = all[max(0, done-1):count], count
		for run := range t.Runs() {
			for i := 1; i < len(run); i++ {
				counts[recur.BinOf(run[i]-run[i-1])]++
			}
		}
		stages = append(stages, Stage{float64(thousandths) / 1000, length, count, fit.Of(counts.appendTo(nil), options)})
	}
	return stages
}
