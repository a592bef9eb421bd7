// Package spread measures how a word's uses lie along a text, from their positions.
// docs/measures.md defines every figure. One that does not exist for a word is NaN.
package spread

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/track"
)

// Z95 is the half-width of a 95% interval, in standard errors.
const Z95 = 1.96

const (
	stretches = 64
	maxBins   = 512 // a power of two above len(recur.Edges)
)

// StretchError returns the standard error of β that allows for dependent gaps: it
// treats 64 equal stretches of the text as the independent units. curve is the word's own.
func StretchError(t track.Track, curve *fit.Curve) float64 {
	if !curve.Fittable() {
		return math.NaN()
	}
	var influence [maxBins]float64
	setInfluence(&influence, curve)
	var sums [stretches]float64
	stretch, end := 0, track.StretchEnd(t.Length, 0, stretches)
	for run := range t.Runs() {
		for i := 1; i < len(run); {
			for ; run[i] > end; end = track.StretchEnd(t.Length, stretch, stretches) {
				stretch++
			}
			sum, n := sumInfluence(&influence, run[i-1:], end)
			sums[stretch] += sum
			i += n
		}
	}
	return math.Sqrt(floats.Dot(sums[:], sums[:]) * stretches / (stretches - 1))
}

// setInfluence gives each bin the influence on β of one of its gaps: Σᵢ gᵢ([τ > eᵢ] − Fᵢ)/n.
func setInfluence(influence *[maxBins]float64, curve *fit.Curve) {
	gradient := curve.Gradient()
	sum := -floats.Dot(gradient, curve.Above) / curve.N
	for bin := range curve.Gaps[len(curve.Gaps)-1].Index + 1 {
		influence[bin] = sum / curve.N
		if point := bin - curve.FirstBin; point >= 0 && point < len(gradient) {
			sum += gradient[point]
		}
	}
}

// sumInfluence adds up the n gaps of a run that are over by end.
func sumInfluence(influence *[maxBins]float64, run []uint64, end uint64) (sum float64, n int) {
	for ; n+1 < len(run) && run[n+1] <= end; n++ {
		sum += influence[recur.BinOf(run[n+1]-run[n])&(maxBins-1)]
	}
	return sum, n
}
