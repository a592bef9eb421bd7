package shape

import (
	"math"
	"math/big"

	"wordburst/pipeline/recur"
)

// Moments are the measures that come from a word's exact sums of gaps.
type Moments struct {
	CV           float64 // σ/μ
	Burstiness   float64 // Goh and Barabási's B
	ClusterScore float64 // Carpena's C
	Memory       float64 // the correlation of successive gaps
}

// MomentsOf measures a word of a summary.
func MomentsOf(summary *recur.Summary, w *recur.Word) Moments {
	cv := math.Sqrt(comoment(w.Gaps.Total(), w.Squares.Big(), w.Sum, w.Sum)) / float64(w.Sum)
	count := float64(w.Count)
	excess := cv/math.Sqrt(1-count/float64(summary.Length)) - (2*count-1)/(2*count+2)
	m := Moments{cv, (cv - 1) / (cv + 1), excess * math.Sqrt(count) * (1 + 2.8*math.Pow(count, -0.865)), math.NaN()}
	if summary.Settings.Collation != recur.IntraThread && w.Gaps.Total() >= 3 {
		m.Memory = memory(w)
	}
	return m
}

// memory correlates all gaps but the last with all but the first.
func memory(w *recur.Word) float64 {
	pairs := w.Gaps.Total() - 1
	varianceWithout := func(gap uint64) float64 {
		squares := new(big.Int).Sub(w.Squares.Big(), product(gap, gap))
		return comoment(pairs, squares, w.Sum-gap, w.Sum-gap)
	}
	covariance := comoment(pairs, w.Products.Big(), w.Sum-w.LastGap, w.Sum-w.FirstGap)
	return covariance / math.Sqrt(varianceWithout(w.LastGap)*varianceWithout(w.FirstGap))
}

// comoment returns nΣxy − ΣxΣy, in integers until the terms have cancelled.
func comoment(n uint64, products *big.Int, sumX, sumY uint64) float64 {
	exact := new(big.Int).SetUint64(n)
	rounded, _ := exact.Mul(exact, products).Sub(exact, product(sumX, sumY)).Float64()
	return rounded
}

func product(a, b uint64) *big.Int {
	n := new(big.Int).SetUint64(a)
	return n.Mul(n, new(big.Int).SetUint64(b))
}
