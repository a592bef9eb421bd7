package shape

import "math"

// A Pool is neighbouring bins taken as one, at the geometric mean of their lengths.
type Pool struct{ Tau, Density, Hazard float64 }

// Pooled returns f and the hazard for a picture. A rare word's bins hold one gap or none,
// which would draw as stripes, so each pool spans half an octave and holds several gaps.
func (w *Word) Pooled() (pools []Pool) {
	const enough = 4
	from, last := -1, len(w.survival)-1
	for to := range w.survival {
		share := w.survivalAt(from) - w.survivalAt(to)
		if to == last || math.Round(share*w.Curve.N) >= enough && edgeAt(to) >= math.Sqrt2*edgeAt(from) {
			span := edgeAt(to) - edgeAt(from)
			f := share / span
			pools = append(pools, Pool{math.Sqrt((edgeAt(from) + 1) * edgeAt(to)), f, hazard(f, w.survivalAt(to), span)})
			from = to
		}
	}
	return pools
}

// hazard divides f by Pr(τ ≥ t) of Text S1, equation 9, averaged over a span of lengths.
func hazard(f, survival, span float64) float64 { return f / (survival + f*(span+1)/2) }
