package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"wordburst/pipeline/recur"
)

const minPoints = 5

// LogEdges holds ln e for each of [recur.Edges]. Callers must not change it.
var LogEdges = func() (logs []float64) {
	for _, edge := range recur.Edges {
		logs = append(logs, math.Log(float64(edge)))
	}
	return logs
}()

// A Curve is a word's F(τ) at the fit points, which are consecutive edges.
type Curve struct {
	Gaps     recur.Histogram
	N        float64   // the number of gaps
	FirstBin int       // the index of the first point's edge
	Above    []float64 // c(e), the number of gaps above each point
	X, Y     []float64 // ln e and ln(−ln F(e)), in which the model is a straight line

	logF, gradient, values []float64
	cells                  []cell
}

// Set makes c the curve of gaps, reusing its storage.
func (c *Curve) Set(gaps recur.Histogram, options Options) {
	above := gaps.Total()
	trim := uint64(options.Trim)
	if options.Trim == AutoTrim {
		trim = min(20, above/500)
	}
	c.Gaps, c.N, c.FirstBin = gaps, float64(above), 0
	c.Above, c.X, c.Y, c.logF = c.Above[:0], nil, c.Y[:0], c.logF[:0]
	for i, bin := range gaps {
		above -= bin.Count
		if above <= trim {
			break
		}
		end := gaps[i+1].Index // F stays the same over empty bins
		if recur.Edges[end-1] <= options.Cutoff {
			continue
		}
		logF := math.Log(float64(above) / c.N)
		y := math.Log(-logF)
		for edge := bin.Index; edge < end; edge++ {
			if recur.Edges[edge] > options.Cutoff {
				c.Above, c.Y, c.logF = append(c.Above, float64(above)), append(c.Y, y), append(c.logF, logF)
			}
		}
		c.FirstBin = end - len(c.Y)
		c.X = LogEdges[c.FirstBin:end]
	}
}

// Fittable reports whether the points determine a line. The methods below need them to.
func (c *Curve) Fittable() bool {
	return len(c.Above) >= minPoints && c.Above[0] != c.Above[len(c.Above)-1]
}

// Line returns the least-squares line through the points.
func (c *Curve) Line() (logA, beta float64) {
	return stat.LinearRegression(c.X, c.Y, nil, false)
}

// Gradient returns ∂β/∂F at each point: gᵢ = wᵢ/(Fᵢ ln Fᵢ), where wᵢ is the
// point's weight in the slope. It is valid until the next call.
func (c *Curve) Gradient() []float64 {
	mean, variance := stat.PopMeanVariance(c.X, nil)
	scale := c.N / (variance * float64(len(c.X)))
	c.gradient = c.gradient[:0]
	for i, x := range c.X {
		c.gradient = append(c.gradient, scale*(x-mean)/(c.Above[i]*c.logF[i]))
	}
	return c.gradient
}

// slopeError is √(gᵀΣg) with Σᵢⱼ = (min(Fᵢ, Fⱼ) − FᵢFⱼ)/n. As F never rises, one
// pass sums it.
func (c *Curve) slopeError() float64 {
	var earlier, minima, mean float64
	for i, g := range c.Gradient() {
		f := c.Above[i] / c.N
		minima += g * f * (g + 2*earlier)
		mean += g * f
		earlier += g
	}
	return math.Sqrt((minima - mean*mean) / c.N)
}

// R2 is the coefficient of determination over all gaps (Text S1, equation 1) of
// a model, which gives F at a bin's upper edge.
func (c *Curve) R2(model func(bin int) float64) float64 {
	modelled := c.scratch(len(c.Gaps))
	for i, bin := range c.Gaps {
		modelled[i] = model(bin.Index)
	}
	return c.r2(modelled)
}

// weibullR2 is [Curve.R2] for the stretched exponential, only faster.
func (c *Curve) weibullR2(logA, beta float64) float64 {
	modelled := c.scratch(len(c.Gaps))
	for i, bin := range c.Gaps {
		modelled[i] = logA + beta*LogEdges[bin.Index]
	}
	exp(modelled, 0)
	floats.Scale(-1, modelled)
	exp(modelled, 0)
	return c.r2(modelled)
}

func (c *Curve) scratch(n int) []float64 {
	c.values = slices.Grow(c.values[:0], n)
	return c.values[:n]
}

func (c *Curve) r2(modelled []float64) float64 {
	var errors, sum, squares float64
	above := c.N
	for i, bin := range c.Gaps {
		k := float64(bin.Count)
		above -= k
		f := above / c.N
		residual := f - modelled[i]
		errors += k * residual * residual
		sum += k * f
		squares += k * f * f
	}
	return 1 - errors/(squares-sum*sum/c.N)
}
