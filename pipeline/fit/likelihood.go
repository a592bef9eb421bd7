package fit

import "math"

// A line is the model's ln(−ln F) = level + beta·(x − x̄). Centring x keeps the
// two parameters apart, and changes neither β nor its error.
type line struct{ level, beta float64 }

// A likelihood is a log-likelihood, with its gradient and observed information.
type likelihood struct {
	value                          float64
	byLevel, byBeta                float64
	levelInfo, mixedInfo, betaInfo float64
}

// maximiseLikelihood climbs by Newton's method from the least-squares line. The
// log-likelihood is concave in these parameters, so halving a bad step is enough.
func (c *Curve) maximiseLikelihood(logA, beta float64) (estimate, standardError float64) {
	centre := (c.X[0] + c.X[len(c.X)-1]) / 2
	at := line{logA + beta*centre, beta}
	here := c.likelihood(at, centre)
	for range 200 {
		determinant := here.levelInfo*here.betaInfo - here.mixedInfo*here.mixedInfo
		step := line{
			level: (here.betaInfo*here.byLevel - here.mixedInfo*here.byBeta) / determinant,
			beta:  (here.levelInfo*here.byBeta - here.mixedInfo*here.byLevel) / determinant,
		}
		if math.Abs(step.level)+math.Abs(step.beta) < 1e-7 {
			return at.beta + step.beta, math.Sqrt(here.levelInfo / determinant)
		}
		at, here = c.climb(at, step, here.value, centre)
	}
	return math.NaN(), math.NaN()
}

// climb takes the longest of step, half of it, a quarter… that does not descend.
func (c *Curve) climb(from, step line, height, centre float64) (to line, there likelihood) {
	rounding := 1e-12 * math.Abs(height)
	for share := 1.0; share > 1e-12; share /= 2 {
		to = line{from.level + share*step.level, from.beta + share*step.beta}
		if there = c.likelihood(to, centre); there.value >= height-rounding {
			break
		}
	}
	return to, there
}

// likelihood sums over the cells that the points cut. With H = −ln F, a cell from
// H₀ to H₁ has the probability exp(−H₀)·(1 − exp(−(H₁ − H₀))).
func (c *Curve) likelihood(l line, centre float64) (sum likelihood) {
	hazard := func(i int) (h, x float64) {
		x = c.X[i] - centre
		return math.Exp(l.level + l.beta*x), x
	}
	var h0, x0 float64
	known, before := -1, c.N // the point that h0 belongs to, and the gaps above it
	for i, above := range c.Above {
		k := before - above
		if k == 0 {
			continue
		}
		if known != i-1 {
			h0, x0 = hazard(i - 1)
		}
		h1, x1 := hazard(i)
		sum.addSurvivors(k, h0, x0)
		sum.addEndings(k, h1-h0, h1*x1-h0*x0, h1*x1*x1-h0*x0*x0)
		h0, x0, known, before = h1, x1, i, above
	}
	h0, x0 = hazard(len(c.X) - 1)
	sum.addSurvivors(before, h0, x0)
	return sum
}

// addSurvivors adds the term −k·H.
func (l *likelihood) addSurvivors(k, h, x float64) {
	l.value -= k * h
	l.byLevel -= k * h
	l.byBeta -= k * h * x
	l.levelInfo += k * h
	l.mixedInfo += k * h * x
	l.betaInfo += k * h * x * x
}

// addEndings adds the term k·ln(1 − exp(−D)), given D and its two derivatives by β.
func (l *likelihood) addEndings(k, d, d1, d2 float64) {
	ending := -math.Expm1(-d)
	slope := k * (1 - ending) / ending
	bend := slope / ending
	l.value += k * math.Log(ending)
	l.byLevel += slope * d
	l.byBeta += slope * d1
	l.levelInfo += bend*d*d - slope*d
	l.mixedInfo += bend*d*d1 - slope*d1
	l.betaInfo += bend*d1*d1 - slope*d2
}
