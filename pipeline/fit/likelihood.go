package fit

import "math"

// A line is the model's ln(−ln F) = level + beta·(x − x̄). Centring x keeps the
// two parameters apart, and changes neither β nor its error.
type line struct{ level, beta float64 }

// A likelihood is the gradient and observed information of a log-likelihood.
type likelihood struct {
	byLevel, byBeta                float64
	levelInfo, mixedInfo, betaInfo float64
}

// maximiseLikelihood climbs by Newton's method from the least-squares line. The
// log-likelihood is concave in these parameters, so it has one summit.
func (c *Curve) maximiseLikelihood(logA, beta float64) (estimate, standardError float64) {
	centre := (c.X[0] + c.X[len(c.X)-1]) / 2
	at := line{logA + beta*centre, beta}
	here := c.likelihood(at, centre)
	for range 200 {
		step := here.step(here)
		if step.size() < 1e-5 { // the next would be about its square
			return at.beta + step.beta, math.Sqrt(here.levelInfo / here.determinant())
		}
		at, here = c.climb(at, here, centre)
	}
	return math.NaN(), math.NaN()
}

// climb halves Newton's step until the slope along it is still upward at its
// end, or the step is short and lands near the summit. That costs no logarithms.
func (c *Curve) climb(from line, here likelihood, centre float64) (to line, there likelihood) {
	step := here.step(here)
	for share := 1.0; share > 1e-12; share /= 2 {
		to = line{from.level + share*step.level, from.beta + share*step.beta}
		there = c.likelihood(to, centre)
		upward := there.byLevel*step.level+there.byBeta*step.beta >= 0
		near := step.size() < 0.5 && there.step(there).size() < step.size()/2
		if to.beta > 0 && (upward || near) {
			break
		}
	}
	return to, there
}

func (l line) size() float64 { return math.Abs(l.level) + math.Abs(l.beta) }

func (l likelihood) determinant() float64 { return l.levelInfo*l.betaInfo - l.mixedInfo*l.mixedInfo }

// step divides the gradient of another likelihood by l's information.
func (l likelihood) step(of likelihood) line {
	return line{
		level: (l.betaInfo*of.byLevel - l.mixedInfo*of.byBeta) / l.determinant(),
		beta:  (l.levelInfo*of.byBeta - l.mixedInfo*of.byLevel) / l.determinant(),
	}
}

// likelihood sums over the cells that the points cut. With H = −ln F, a cell from
// H₀ to H₁ has the probability exp(−H₀)·(1 − exp(−(H₁ − H₀))).
func (c *Curve) likelihood(l line, centre float64) (sum likelihood) {
	hazard := func(i int) (h, x float64) {
		x = c.X[i] - centre
		return exp(l.level + l.beta*x), x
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
	l.byLevel -= k * h
	l.byBeta -= k * h * x
	l.levelInfo += k * h
	l.mixedInfo += k * h * x
	l.betaInfo += k * h * x * x
}

// addEndings adds the term k·ln(1 − exp(−D)), given D and its two derivatives by β.
func (l *likelihood) addEndings(k, d, d1, d2 float64) {
	// In ratios, because D may be too small to square.
	ratio, u1, u2 := d/expm1(d), d1/d, d2/d
	slope := k * ratio
	bend := slope * (d + ratio)
	l.byLevel += slope
	l.byBeta += slope * u1
	l.levelInfo += bend - slope
	l.mixedInfo += (bend - slope) * u1
	l.betaInfo += bend*u1*u1 - slope*u2
}
