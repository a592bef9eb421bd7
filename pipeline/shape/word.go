// Package shape measures the distribution of a word's gaps from its summary
// alone, so it serves merged summaries and live streams too. docs/measures.md
// defines every figure. One that does not exist for a word is NaN.
package shape

import (
	"math"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
)

// A Word is a fitted word, ready to be measured.
type Word struct {
	*fit.Row
	Curve fit.Curve

	survival []float64 // F at each edge, up to the one above the longest gap
	xs, ys   []float64 // the points of the latest regression
	points   []Point   // the latest distribution, for the bands
}

// Set makes w the word of a row that was fitted with options, reusing its storage.
func (w *Word) Set(row *fit.Row, options fit.Options) {
	w.Row, w.survival = row, w.survival[:0]
	w.Curve.Set(row.Gaps, options)
	above := w.Curve.N
	for _, bin := range row.Gaps {
		for len(w.survival) < bin.Index {
			w.survival = append(w.survival, above/w.Curve.N)
		}
		above -= float64(bin.Count)
		w.survival = append(w.survival, above/w.Curve.N)
	}
}

// survivalAt returns F at an edge. Edge -1 is τ = 0.
func (w *Word) survivalAt(edge int) float64 {
	switch {
	case edge < 0:
		return 1
	case edge >= len(w.survival):
		return 0
	}
	return w.survival[edge]
}

// interpolate returns F at any τ, by a straight line between two edges.
func (w *Word) interpolate(tau float64) float64 {
	if tau >= edgeAt(len(w.survival)-1) {
		return 0
	}
	bin := recur.BinOf(uint64(max(1, math.Ceil(tau))))
	return w.survivalAt(bin) + w.density(bin)*(edgeAt(bin)-tau)
}

// density returns f, the share of the gaps for each length in a bin.
func (w *Word) density(bin int) float64 {
	return (w.survivalAt(bin-1) - w.survivalAt(bin)) / width(bin)
}

func width(bin int) float64 { return edgeAt(bin) - edgeAt(bin-1) }

func edgeAt(edge int) float64 {
	if edge < 0 {
		return 0
	}
	return float64(recur.Edges[edge])
}
