package fit

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"wordburst/pipeline/recur"
)

func histogramOf(gaps ...uint64) (h recur.Histogram) {
	counts := map[int]uint64{}
	for _, gap := range gaps {
		counts[recur.BinOf(gap)]++
	}
	for _, bin := range slices.Sorted(maps.Keys(counts)) {
		h = append(h, recur.Bin{Index: bin, Count: counts[bin]})
	}
	return h
}

// Rounding up keeps F exact at every integer.
func weibullSample(random *rand.Rand, beta, mean float64, n int) recur.Histogram {
	law := distuv.Weibull{K: beta, Lambda: mean / math.Gamma(1+1/beta), Src: random}
	gaps := make([]uint64, n)
	for i := range gaps {
		gaps[i] = uint64(math.Ceil(law.Rand()))
	}
	return histogramOf(gaps...)
}

func TestEstimatesRecoverBetaWithinTheirErrors(t *testing.T) {
	const samples = 1000
	random := rand.New(rand.NewPCG(1, 1))
	for _, beta := range []float64{0.3, 0.5, 0.7, 1} {
		var sums, covered [2]float64
		for range samples {
			f := Of(weibullSample(random, beta, 1000, 2000), Default)
			for i, e := range [][2]float64{{f.Beta, f.BetaSE}, {f.BetaML, f.BetaMLSE}} {
				sums[i] += e[0]
				if math.Abs(e[0]-beta) <= 1.96*e[1] {
					covered[i]++
				}
			}
		}
		for i, name := range []string{"least squares", "likelihood"} {
			mean, share := sums[i]/samples, 100*covered[i]/samples
			t.Logf("β = %.1f, %s: mean %.4f, covered %.1f%%", beta, name, mean, share)
			if math.Abs(mean/beta-1) > 0.01 || share < 92 || share > 98 {
				t.Fail()
			}
		}
	}
}

func TestFitPoints(t *testing.T) {
	gaps := histogramOf(10, 60, 60, 70, 100)
	for _, c := range []struct {
		options Options
		first   uint64
		above   []float64
	}{
		{Default, 53, []float64{4, 4, 2, 2, 1, 1, 1, 1}}, // 53 58 64 69 76 82 90 98
		{Options{Cutoff: 58, Trim: 1}, 64, []float64{2, 2}},
	} {
		var curve Curve
		curve.Set(gaps, c.options)
		if first := recur.Edges[curve.FirstBin]; first != c.first || !slices.Equal(curve.Above, c.above) {
			t.Errorf("%+v: from %d, %v", c.options, first, curve.Above)
		}
	}
}

func TestTooFewPointsGiveNoFit(t *testing.T) {
	for name, gaps := range map[string]recur.Histogram{
		"no gaps": nil, "all short": histogramOf(1, 5, 40), "four points": histogramOf(1, 60, 70), "flat": histogramOf(1, 5000),
	} {
		if f := Of(gaps, Default); f.Quality() != None || !math.IsNaN(f.BetaML) {
			t.Errorf("%s: %+v", name, f)
		}
	}
}

func TestLikelihoodConvergesOnAnyShape(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20_000 {
		var gaps recur.Histogram
		for bin, n := random.IntN(60), 3+random.IntN(8); len(gaps) < n; bin += 1 + random.IntN(1+random.IntN(30)) {
			gaps = append(gaps, recur.Bin{Index: bin, Count: 1 + random.Uint64N(1<<random.IntN(20))})
		}
		if f := Of(gaps, Default); f.Quality() != None && !(f.BetaML > 0 && f.BetaMLSE > 0) {
			t.Fatalf("%v: %+v", gaps, f)
		}
	}
}

func TestExpAgreesWithTheStandardLibrary(t *testing.T) {
	var xs []float64
	for size := 1e-12; size < 700; size *= 1.001 {
		xs = append(xs, -size, size)
	}
	for less, want := range []func(float64) float64{math.Exp, math.Expm1} {
		fast, plain := slices.Clone(xs), slices.Clone(xs)
		exp(fast, float64(less))
		expPlain(plain, float64(less))
		for i, x := range xs {
			if !(math.Abs(plain[i]/want(x)-1) < 2e-13 && math.Abs(fast[i]/want(x)-1) < 2e-13) {
				t.Fatalf("exp(%g) − %d is %g, not %g and %g", x, less, want(x), fast[i], plain[i])
			}
		}
	}
}
