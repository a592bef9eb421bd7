package recur

import (
	"cmp"
	"iter"
	"slices"
)

// WordOf returns what a [Counter] would record of uses at some positions, less their Stops.
// The positions ascend, and come in runs between which no gap counts.
func WordOf(text string, runs iter.Seq[[]uint64]) Word {
	w, bins := Word{Text: text}, make([]Bin, len(Edges))
	for run := range runs {
		for i, position := range run {
			if i > 0 {
				bins[w.addGap(position-w.Last)].Count++
			}
			w.Count, w.First, w.Last = w.Count+1, cmp.Or(w.First, position), position
		}
	}
	for i, bin := range bins {
		if bin.Count > 0 {
			w.Gaps = append(w.Gaps, Bin{i, bin.Count})
		}
	}
	return w
}

// AddUse records the word's next use as a [Counter] would. It is slower, but costs nothing to set up.
// No gap starts at or before the position barrier.
func (w *Word) AddUse(position, barrier uint64, stop bool) {
	if w.Last > barrier {
		bin := w.addGap(position - w.Last)
		i, found := slices.BinarySearchFunc(w.Gaps, bin, func(b Bin, index int) int { return b.Index - index })
		if !found {
			w.Gaps = slices.Insert(w.Gaps, i, Bin{Index: bin})
		}
		w.Gaps[i].Count++
	}
	if stop {
		w.Stops++
	}
	w.Count, w.First, w.Last = w.Count+1, cmp.Or(w.First, position), position
}

// OmitSums clears what [Counter.OmitSums] leaves at zero.
func (w *Word) OmitSums() { w.Squares, w.Products, w.LastGap, w.Stops = Uint128{}, Uint128{}, 0, 0 }

// addGap adds a gap to the sums, and returns its bin.
func (w *Word) addGap(gap uint64) int {
	bin := binNumber(gap)
	w.Sum, w.Squares = w.Sum+gap, w.Squares.plus(product(gap, gap))
	w.Products, w.BinProducts = w.Products.plus(product(gap, w.LastGap)), w.BinProducts+bin*w.LastBin
	w.FirstGap, w.LastGap, w.LastBin = cmp.Or(w.FirstGap, gap), gap, bin
	return int(bin - 1)
}
