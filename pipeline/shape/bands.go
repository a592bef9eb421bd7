package shape

import (
	"math"
	"slices"

	"wordburst/internal/parallel"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/recur"
)

// The bands run from τ/⟨τ⟩ = 10⁻⁴ to 10³.
const (
	bandsPerDecade = 8
	bandCount      = 7*bandsPerDecade + 1
)

func ratioAt(band int) float64 { return math.Pow(10, float64(band)/bandsPerDecade-4) }

// A Band is the spread of a model's residuals over the words, at one τ/⟨τ⟩.
type Band struct {
	Model    Model
	Ratio    float64
	Words    int
	Residual octile.Octiles
}

type bandResiduals [bandCount][len(Models)]float64

// Bands combines the residuals of all fitted words (Text S1, figures 6 and 9).
func Bands(rows []fit.Row, options fit.Options) []Band {
	residuals := make([]bandResiduals, len(rows))
	parallel.Each(len(rows), func(w *Word, i int) {
		w.Set(&rows[i], options)
		residuals[i] = w.bandResiduals()
	})
	bands := make([]Band, len(Models)*bandCount)
	parallel.Each(len(bands), func(_ *struct{}, i int) {
		model, band := Models[i/bandCount], i%bandCount
		finite := octile.Sorted(residuals, func(r *bandResiduals) float64 { return r[band][model] })
		bands[i] = Band{model, ratioAt(band), len(finite), octile.OfSorted(finite)}
	})
	return slices.DeleteFunc(bands, func(b Band) bool { return b.Words == 0 })
}

// bandResiduals takes each residual from the bin that holds the band's τ.
func (w *Word) bandResiduals() (residuals bandResiduals) {
	w.points = w.appendDistribution(w.points[:0])
	points, nan := w.points, math.NaN()
	for band := range residuals {
		residuals[band] = [...]float64{nan, nan, nan, nan}
		if tau := math.Round(ratioAt(band) * w.MeanGap); w.Curve.Fittable() && tau >= 1 && tau <= edgeAt(len(points)-1) {
			residuals[band] = points[recur.BinOf(uint64(tau))].Residual
		}
	}
	return residuals
}
