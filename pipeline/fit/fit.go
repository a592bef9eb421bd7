// Package fit estimates the stretched exponential F(τ) = exp(−a τ^β) from a
// histogram of gaps. docs/method.md defines every figure.
package fit

import (
	"math"

	"wordburst/pipeline/recur"
)

// AutoTrim as [Options.Trim] is min(20, ⌊n/500⌋) for a word with n gaps.
const AutoTrim = -1

// Options choose the fit points.
type Options struct {
	Cutoff uint64 // points lie above this gap
	Trim   int64  // and have more than this many gaps beyond them
}

// Default holds the default options.
var Default = Options{Cutoff: 50, Trim: AutoTrim}

// A Fit holds both estimates for one word. Its figures are NaN where there are
// too few points.
type Fit struct {
	Beta, BetaSE, A  float64 // by least squares
	R2               float64
	BetaML, BetaMLSE float64 // by maximum likelihood
	// Confined is set by [Rows] for a word that is silent for over half the text. β cannot see that.
	Confined bool
}

// Quality is a verdict on a fit.
type Quality string

// The verdicts.
const (
	Good     Quality = "good"
	Poor     Quality = "poor"
	Confined Quality = "confined"
	None     Quality = "none"
)

// Quality says whether the model describes the word.
func (f Fit) Quality() Quality {
	switch {
	case math.IsNaN(f.Beta):
		return None
	case f.Confined:
		return Confined
	case f.R2 >= 0.9:
		return Good
	}
	return Poor
}

// Z95 is the half-width of a 95% interval, in standard errors.
const Z95 = 1.96

// Interval returns the 95% interval of β.
func (f Fit) Interval() (lo, hi float64) { return f.Beta - Z95*f.BetaSE, f.Beta + Z95*f.BetaSE }

// Larger returns the larger estimate of β, by which a word is called bursty.
func (f Fit) Larger() float64 { return max(f.Beta, f.otherEstimate()) }

// Smaller returns the smaller estimate of β, by which a word is called even.
func (f Fit) Smaller() float64 { return min(f.Beta, f.otherEstimate()) }

func (f Fit) otherEstimate() float64 {
	if math.IsNaN(f.BetaML) {
		return f.Beta
	}
	return f.BetaML
}

// Widened returns the fit with its errors allowing for the dependence of a word's successive gaps:
// times √((1 + 3ρ)/(1 − ρ)), for ρ from 0 to 0.9. The 3 is empirical.
func (f Fit) Widened(w *recur.Word) Fit {
	rho := min(max(w.BinCorrelation(), 0), 0.9)
	factor := math.Sqrt((1 + 3*rho) / (1 - rho))
	f.BetaSE, f.BetaMLSE = factor*f.BetaSE, factor*f.BetaMLSE
	return f
}

// Of fits one histogram, as if its gaps were independent. To fit many, reuse a [Curve].
func Of(gaps recur.Histogram, options Options) Fit {
	var curve Curve
	curve.Set(gaps, options)
	return curve.Fit()
}

// Fit makes both estimates.
func (c *Curve) Fit() Fit {
	if !c.Fittable() {
		nan := math.NaN()
		return Fit{nan, nan, nan, nan, nan, nan, false}
	}
	logA, beta := c.Line()
	f := Fit{Beta: beta, BetaSE: c.slopeError(), A: math.Exp(logA)}
	f.R2 = c.weibullR2(logA, beta)
	f.BetaML, f.BetaMLSE = c.maximiseLikelihood(logA, beta)
	return f
}
