package shape

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"wordburst/pipeline/fit"
)

// A Model is a description of a word's gaps.
type Model int

// The models. All but the last give F(τ), and so have an R².
const (
	Weibull      Model = iota // exp(−a τ^β)
	Exponential               // α₁ exp(−α₂ τ)
	Poisson                   // exp(−τ/⟨τ⟩)
	ZipfAlekseev              // f(τ) = f_max τ^(−α − b ln τ)
)

// Models lists them all.
var Models = [...]Model{Weibull, Exponential, Poisson, ZipfAlekseev}

// String returns the name that tables use.
func (m Model) String() string { return [...]string{"weibull", "exp", "poisson", "za"}[m] }

// A decay is the curve F(τ) = exp(level − a τ^β).
type decay struct{ level, a, beta float64 }

// logAt returns ln F at an edge.
func (d decay) logAt(edge int) float64 {
	if d.beta == 1 {
		return d.level - d.a*edgeAt(edge)
	}
	return d.level - d.a*math.Exp(d.beta*fit.LogEdges[edge])
}

func (d decay) at(edge int) float64 { return math.Exp(d.logAt(edge)) }

func (w *Word) weibull() decay { return decay{a: w.A, beta: w.Beta} }

func (w *Word) poisson() decay { return decay{a: 1 / w.MeanGap, beta: 1} }

// exponential is the least-squares line of ln F on τ (Text S1, II C).
func (w *Word) exponential() decay {
	if !w.Curve.Fittable() {
		return decay{math.NaN(), math.NaN(), 1}
	}
	w.xs, w.ys = w.xs[:0], w.ys[:0]
	for i, y := range w.Curve.Y {
		w.xs, w.ys = append(w.xs, edgeAt(w.Curve.FirstBin+i)), append(w.ys, -math.Exp(y))
	}
	level, slope := stat.LinearRegression(w.xs, w.ys, nil, false)
	return decay{level, -slope, 1}
}

// AMean returns the a that gives the model the mean ⟨τ⟩ (the paper's equation 2).
func (w *Word) AMean() float64 {
	logGamma, _ := math.Lgamma(1 + 1/w.Beta)
	return math.Exp(w.Beta * (logGamma - math.Log(w.MeanGap)))
}

// A ZA is a fitted Zipf–Alekseev distribution.
type ZA struct{ Alpha, B, Peak float64 }

// ZA fits ln(f/f_max)/ln τ = −α − b ln τ (Text S1, equation 3) to the fit points
// whose bins hold a gap, if there are five.
func (w *Word) ZA() ZA {
	var peak float64
	for _, bin := range w.Gaps {
		peak = max(peak, w.density(bin.Index))
	}
	w.xs, w.ys = w.xs[:0], w.ys[:0]
	for i, x := range w.Curve.X {
		if f := w.density(w.Curve.FirstBin + i); f > 0 && x > 0 {
			w.xs, w.ys = append(w.xs, x), append(w.ys, math.Log(f/peak)/x)
		}
	}
	if len(w.xs) < 5 {
		return ZA{math.NaN(), math.NaN(), peak}
	}
	level, slope := stat.LinearRegression(w.xs, w.ys, nil, false)
	return ZA{-level, -slope, peak}
}

func (z ZA) density(edge int) float64 {
	x := fit.LogEdges[edge]
	return z.Peak * math.Exp(-x*(z.Alpha+z.B*x))
}
