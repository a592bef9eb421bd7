package classes

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Variance holds shares of the variance of β under linear fits (Text S1, I C).
type Variance struct {
	// Class and Frequency are Kruskal's (1987) averages over both orderings: of a
	// variable's R² alone, and its squared partial correlation given the other.
	// They need not add up to Both.
	Class, Frequency           float64
	ClassAlone, FrequencyAlone float64
	Both                       float64
}

func explain(words []Word) Variance {
	if len(words) < 4 { // a plane fits any three points
		nan := math.NaN()
		return Variance{nan, nan, nan, nan, nan}
	}
	var beta, class, logTau []float64
	for _, w := range words {
		beta, class, logTau = append(beta, w.Beta), append(class, float64(w.Class)), append(logTau, math.Log(w.MeanGap))
	}
	c, f, between := stat.Correlation(beta, class, nil), stat.Correlation(beta, logTau, nil), stat.Correlation(class, logTau, nil)
	both := (c*c + f*f - 2*c*f*between) / (1 - between*between)
	average := func(own, other float64) float64 { return (own + (both-other)/(1-other)) / 2 }
	return Variance{average(c*c, f*f), average(f*f, c*c), c * c, f * f, both}
}
