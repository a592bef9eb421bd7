package fit

import (
	"math"
	"slices"
)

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
	c.findCells(centre)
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

// A cell is a stretch between points that holds gaps. The first starts at zero.
type cell struct {
	gaps   float64
	end    int     // the point at its end, counted from 1
	x0, x1 float64 // centred
}

func (c *Curve) findCells(centre float64) {
	c.cells = slices.Grow(c.cells[:0], len(c.Above))[:len(c.Above)]
	n, before, x0 := 0, c.N, 0.0
	for i, above := range c.Above {
		c.cells[n] = cell{before - above, i + 1, x0, c.X[i] - centre}
		if before != above {
			n++
		}
		before, x0 = above, c.X[i]-centre
	}
	c.cells = c.cells[:n]
}

// likelihood sums over the cells. With H = −ln F, one from H₀ to H₁ = H₀ + D has
// the probability exp(−H₀)·(1 − exp(−D)); the gaps beyond the last have only the first factor.
func (c *Curve) likelihood(l line, centre float64) likelihood {
	hazards := c.scratch(1 + len(c.X) + len(c.cells))
	hazards, growths := hazards[:1+len(c.X)], hazards[1+len(c.X):]
	hazards[0] = 0
	for i, x := range c.X {
		hazards[1+i] = l.level + l.beta*(x-centre)
	}
	exp(hazards[1:], 0)
	for i, cell := range c.cells {
		growths[i] = hazards[cell.end] - hazards[cell.end-1]
	}
	exp(growths, 1)

	beyond, x := c.Above[len(c.X)-1]*hazards[len(c.X)], c.X[len(c.X)-1]-centre
	byLevel, byBeta, levelInfo, mixedInfo, betaInfo := -beyond, -beyond*x, beyond, beyond*x, beyond*x*x
	for i, cell := range c.cells {
		h0, h1, x0, x1 := hazards[cell.end-1], hazards[cell.end], cell.x0, cell.x1
		// D's derivatives by β go in as ratios, because D may be too small to square.
		d := h1 - h0
		ratio, perD := d/growths[i], 1/d
		u1, u2 := (h1*x1-h0*x0)*perD, (h1*x1*x1-h0*x0*x0)*perD
		survival, slope := cell.gaps*h0, cell.gaps*ratio
		bend := slope * (d + ratio)
		byLevel += slope - survival
		byBeta += slope*u1 - survival*x0
		levelInfo += bend - slope + survival
		mixedInfo += (bend-slope)*u1 + survival*x0
		betaInfo += bend*u1*u1 - slope*u2 + survival*x0*x0
	}
	return likelihood{byLevel, byBeta, levelInfo, mixedInfo, betaInfo}
}
