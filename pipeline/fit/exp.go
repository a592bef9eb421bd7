package fit

import "math"

// expTerms are the constants of [expPlain], in the order in which its vector twin reads them.
var expTerms = [...]float64{
	-700, 700, math.Log2E, 0x1.8p52 + 1023, math.Ln2,
	1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1,
}

// expPlain replaces each x by exp(x) − less, to 13 digits for x within ±700 even
// where less is 1. These calls are most of a fit's time.
func expPlain(xs []float64, less float64) {
	t := &expTerms
	for i, x := range xs {
		if !(math.Abs(x) < t[1]) {
			x = min(max(x, t[0]), t[1])
		}
		// The sum rounds x/ln 2, and leaves a float's exponent in its last bits.
		rounded := x*t[2] + t[3]
		r, scale := x-(rounded-t[3])*t[4], math.Float64frombits(math.Float64bits(rounded)<<52)
		series := r * (t[15] + r*(t[14]+r*(t[13]+r*(t[12]+r*(t[11]+r*(t[10]+r*(t[9]+r*(t[8]+r*(t[7]+r*(t[6]+r*t[5]))))))))))
		xs[i] = scale*series + (scale - less)
	}
}
