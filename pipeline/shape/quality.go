package shape

import (
	"math"

	"wordburst/pipeline/fit"
)

// R2Exp returns the R² of the exponential with two free parameters.
func (w *Word) R2Exp() float64 { return w.Curve.R2(w.exponential().at) }

// R2Poisson returns the R² of a bag of words.
func (w *Word) R2Poisson() float64 { return w.Curve.R2(w.poisson().at) }

// Chi2 returns the χ² of the fitted stretched exponential.
func (w *Word) Chi2() float64 { return w.chi2(w.weibull()) }

// Chi2Poisson returns the χ² of a bag of words.
func (w *Word) Chi2Poisson() float64 { return w.chi2(w.poisson()) }

// chi2 sums over intervals of equal probability under the model (Text S1, II C).
func (w *Word) chi2(model decay) (sum float64) {
	const intervals = 11
	if len(w.Gaps) == 0 || math.IsNaN(model.a) {
		return math.NaN()
	}
	before := 1.0
	for k := 1.0; k <= intervals; k++ {
		after := w.interpolate(math.Pow(-math.Log(1-k/intervals)/model.a, 1/model.beta))
		excess := before - after - 1.0/intervals
		sum, before = sum+excess*excess, after
	}
	return sum * intervals * w.Curve.N
}

// AScore returns the area between F and a bag of words on logarithmic axes
// (Text S1, figure 7), by trapezoids between the edges.
func (w *Word) AScore() (area float64) {
	const floor = -3
	if len(w.Gaps) == 0 {
		return math.NaN()
	}
	var before float64
	for edge := range fit.LogEdges {
		seen, expected := max(floor, math.Log10(w.survivalAt(edge))), max(floor, w.poisson().logAt(edge)/math.Ln10)
		distance := math.Abs(seen - expected)
		if edge > 0 {
			area += (before + distance) / 2 * (fit.LogEdges[edge] - fit.LogEdges[edge-1]) / math.Ln10
		}
		before = distance
		if seen == floor && expected == floor {
			break
		}
	}
	return area
}
