package shape

import (
	"math"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
)

// A Point is one bin of a word's distribution, beside the models at its upper edge.
type Point struct {
	Tau                       uint64 // the upper edge
	Gaps                      uint64
	Density, Survival, Hazard float64 // f, F and m
	Fitted                    bool    // whether it is a fit point

	Model                         [len(Models)]float64 // F, but f for ZipfAlekseev
	WeibullDensity, WeibullHazard float64
	// Residual is the word less the model, on the axis that makes the model a straight
	// line: log₁₀(−log₁₀ F), but log₁₀(f/f_max)/ln τ for ZipfAlekseev (Text S1, figures 6 and 9).
	Residual [len(Models)]float64
}

// Distribution returns a point for every edge, up to the one above the longest gap.
func (w *Word) Distribution() []Point { return w.appendDistribution(make([]Point, 0, len(w.survival))) }

func (w *Word) appendDistribution(points []Point) []Point {
	decays := [...]decay{Weibull: w.weibull(), Exponential: w.exponential(), Poisson: w.poisson()}
	za := w.ZA()
	for edge := range w.survival {
		p := w.observe(edge)
		for model, d := range decays {
			logF := d.logAt(edge)
			p.Model[model], p.Residual[model] = math.Exp(logF), math.Log10(math.Log(p.Survival)/logF)
		}
		p.Model[ZipfAlekseev] = za.density(edge)
		p.Residual[ZipfAlekseev] = math.Log10(p.Density/p.Model[ZipfAlekseev]) / fit.LogEdges[edge]
		p.WeibullHazard = -decays[Weibull].logAt(edge) * w.Beta / edgeAt(edge) // the paper's equation 4
		p.WeibullDensity = p.WeibullHazard * p.Model[Weibull]
		points = append(points, p)
	}
	return points
}

func (w *Word) observe(edge int) Point {
	f, survival := w.density(edge), w.survival[edge]
	return Point{
		Tau: recur.Edges[edge], Gaps: uint64(math.Round(f * width(edge) * w.Curve.N)),
		Density: f, Survival: survival, Hazard: hazard(f, survival, width(edge)),
		Fitted: w.Curve.Fittable() && edge >= w.Curve.FirstBin && edge < w.Curve.FirstBin+len(w.Curve.X),
	}
}

// A CutoffFit is a word's fit under another cutoff.
type CutoffFit struct {
	Cutoff uint64
	fit.Fit
}

// ByCutoff fits gaps under a range of cutoffs (Text S1, figure 3b).
func ByCutoff(gaps recur.Histogram, options fit.Options) (fits []CutoffFit) {
	for _, options.Cutoff = range []uint64{0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000} {
		fits = append(fits, CutoffFit{options.Cutoff, fit.Of(gaps, options)})
	}
	return fits
}
