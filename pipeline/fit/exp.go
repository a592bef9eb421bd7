package fit

import "math"

const expSteps = 64

var rootsOfTwo = func() (roots [expSteps]float64) {
	for i := range roots {
		roots[i] = math.Exp2(float64(i) / expSteps)
	}
	return roots
}()

// exp is [math.Exp] to 13 digits in a third of the time, which is most of a fit's.
func exp(x float64) float64 {
	if !(math.Abs(x) < 700) {
		return math.Exp(x)
	}
	const bias = 1023 * expSteps // keeps k positive, and is a float's own
	k := uint64(int64(x*(expSteps/math.Ln2) + (bias + 0.5)))
	scale := rootsOfTwo[k%expSteps] * math.Float64frombits(k/expSteps<<52)
	return scale + scale*nearZero(x-float64(int64(k-bias))*(math.Ln2/expSteps))
}

// expm1 is exp(x) − 1, without losing the digits of a small x.
func expm1(x float64) float64 {
	if math.Abs(x) < 1e-4 {
		return nearZero(x)
	}
	return exp(x) - 1
}

// nearZero is the Taylor series of exp(x) − 1.
func nearZero(x float64) float64 {
	square := x * x
	return x + square*(1./2+x*(1./6)+square*(1./24+x*(1./120)))
}
