package spread

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"wordburst/pipeline/track"
)

// A WindowCount says how many windows of the text hold a word a given number of
// times, and what share of them each model expects (Text S1, III A).
type WindowCount struct {
	Uses                               int
	Windows                            uint64
	Share                              float64
	Poisson, NegativeBinomial, Renewal float64
}

// Windows counts a track in the text's whole windows, side by side. The models have
// the counts' mean; the negative binomial has their variance too, and the renewal process has beta.
func Windows(t track.Track, window uint64, beta float64) []WindowCount {
	windows := countWindows(t, window)
	uses := make([]float64, len(windows))
	for s := range uses {
		uses[s] = float64(s)
	}
	mean, variance := stat.PopMeanVariance(uses, windows)
	renewal := renewalCounts(beta, mean, len(windows))
	counts := make([]WindowCount, len(windows))
	for s, n := range windows {
		counts[s] = WindowCount{
			s, uint64(n), n / float64(t.Length/window),
			distuv.Poisson{Lambda: mean}.Prob(uses[s]), negativeBinomial(uses[s], mean, variance), renewal[s],
		}
	}
	return counts
}

// countWindows returns the number of windows that hold each number of uses.
func countWindows(t track.Track, window uint64) []float64 {
	windows := []float64{float64(t.Length / window)}
	for rest := t.Positions; len(rest) > 0; {
		end, uses := ((rest[0]-1)/window+1)*window, 0
		if end > t.Length {
			break
		}
		for uses < len(rest) && rest[uses] <= end {
			uses++
		}
		windows = append(windows, make([]float64, max(0, uses+1-len(windows)))...)
		windows[0]--
		windows[uses]++
		rest = rest[uses:]
	}
	return windows
}

// negativeBinomial is Text S1's equation 6. None has a variance at or below its mean.
func negativeBinomial(s, mean, variance float64) float64 {
	if !(variance > mean) {
		return math.NaN()
	}
	p := mean / variance
	q := mean * p / (1 - p)
	return math.Exp(q*math.Log(p) + s*math.Log1p(-p) - mathext.Lbeta(q, s+1) - math.Log(q+s))
}

// renewalCounts returns the first n probabilities of the number of events that a
// stationary Weibull renewal process puts in a window of length 1. With Sₛ the sum
// of s gaps and Dₛ = E[max(0, 1 − Sₛ)], they are mean·(Dₛ₋₁ − 2Dₛ + Dₛ₊₁).
func renewalCounts(beta, mean float64, n int) []float64 {
	const mostUses = 256 // the cost grows with the cube
	counts := make([]float64, n)
	if !(beta >= 0.01 && mean > 0 && mean <= mostUses) {
		floats.AddConst(math.NaN(), counts)
		return counts
	}
	gap := gapMasses(beta, 1/mean, max(64, int(8*mean)))
	left := floats.Span(make([]float64, len(gap)), 1, 0) // at each point, the window expected to be left after s more gaps
	earlier, d := 1+1/mean, 1.0
	for s := 0; s < n && d > 1e-15; s++ {
		for i := range left {
			left[i] = floats.Dot(gap[:len(left)-i], left[i:])
		}
		counts[s] = max(0, mean*(earlier-2*d+left[0]))
		earlier, d = d, left[0]
	}
	return counts
}

// gapMasses puts a Weibull gap on a grid from 0 to 1, so that its mean is kept:
// each mass is a second difference of ∫F.
func gapMasses(beta, mean float64, steps int) []float64 {
	step, scale := 1/float64(steps), mean/math.Gamma(1+1/beta)
	masses := make([]float64, steps+1)
	integral, slope := 0.0, 1.0
	for i := range masses {
		next := mean * mathext.GammaIncReg(1/beta, math.Pow(float64(i+1)*step/scale, beta))
		masses[i] = slope - (next-integral)/step
		integral, slope = next, slope-masses[i]
	}
	return masses
}
