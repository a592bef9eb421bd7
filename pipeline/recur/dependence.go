package recur

import "math"

// binNumber counts from 1, so that 0 can stand for no gap.
func binNumber(gap uint64) uint64 {
	if gap == 0 {
		return 0
	}
	return uint64(BinOf(gap)) + 1
}

// binMoments returns, over a word's pairs of successive gaps, the means of the earlier
// and of the later bins multiplied together, and so too their standard deviations.
func (w *Word) binMoments() (pairs, means, deviations float64) {
	var sum, squares float64
	for _, bin := range w.Gaps {
		b := float64(bin.Index + 1)
		sum, squares = sum+b*float64(bin.Count), squares+b*b*float64(bin.Count)
	}
	pairs, means, deviations = float64(w.Gaps.Total())-1, 1, 1
	for _, without := range [...]float64{float64(w.LastBin), float64(binNumber(w.FirstGap))} {
		mean := (sum - without) / pairs
		means, deviations = means*mean, deviations*math.Sqrt((squares-without*without)/pairs-mean*mean)
	}
	return pairs, means, deviations
}

// BinCorrelation returns ρ, the Pearson correlation of successive gaps' bins, or 0 where it is undefined.
func (w *Word) BinCorrelation() float64 {
	pairs, means, deviations := w.binMoments()
	if pairs < 2 || !(deviations > 0) {
		return 0
	}
	return (float64(w.BinProducts)/pairs - means) / deviations
}

// AssumeBinCorrelation sets the sums from which [Word.BinCorrelation] is about ρ, for a word whose own were not kept.
func (w *Word) AssumeBinCorrelation(rho float64) {
	w.LastBin = binNumber(w.LastGap)
	if pairs, means, deviations := w.binMoments(); pairs > 0 {
		if math.IsNaN(deviations) {
			deviations = 0
		}
		w.BinProducts = uint64(math.Round(pairs * max(0, means+rho*deviations)))
	}
}
