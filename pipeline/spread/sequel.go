package spread

import (
	"math"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/track"
)

// Sequels returns β of the gaps that follow a gap above the median, and of those
// that follow one at or below it (Text S1, II E). gaps is the track's histogram.
func Sequels(t track.Track, gaps recur.Histogram, options fit.Options) (plus, minus float64) {
	median := lowerMedian(t, gaps)
	var after [2]binCounts
	for run := range t.Runs() {
		countSequels(&after, run, median)
	}
	var curve fit.Curve
	return after[1].slope(&curve, options), after[0].slope(&curve, options)
}

func countSequels(after *[2]binCounts, run []uint64, median uint64) {
	for i := 2; i < len(run); i++ {
		followsLong := (median - (run[i-1] - run[i-2])) >> 63
		after[followsLong][recur.BinOf(run[i]-run[i-1])&(maxBins-1)]++
	}
}

// lowerMedian splits the gaps just as the median does. The histogram names its
// bin, so only that bin's gaps need sorting.
func lowerMedian(t track.Track, gaps recur.Histogram) uint64 {
	rank := (gaps.Total() - 1) / 2
	for _, bin := range gaps {
		if rank >= bin.Count {
			rank -= bin.Count
			continue
		}
		upper := recur.Edges[bin.Index]
		if bin.Index == 0 || recur.Edges[bin.Index-1] == upper-1 {
			return upper
		}
		within := make([]uint64, 0, bin.Count)
		for run := range t.Runs() {
			within = appendGaps(within, run, recur.Edges[bin.Index-1]+1, upper)
		}
		slices.Sort(within)
		return within[rank]
	}
	return 0
}

func appendGaps(gaps, run []uint64, least, most uint64) []uint64 {
	for i := 1; i < len(run); i++ {
		if gap := run[i] - run[i-1]; gap-least <= most-least {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

type binCounts [maxBins]uint64

func (c *binCounts) histogram() recur.Histogram {
	h := make(recur.Histogram, 0, 128)
	for bin, count := range c {
		if count > 0 {
			h = append(h, recur.Bin{Index: bin, Count: count})
		}
	}
	return h
}

func (c *binCounts) slope(curve *fit.Curve, options fit.Options) float64 {
	if curve.Set(c.histogram(), options); !curve.Fittable() {
		return math.NaN()
	}
	_, beta := curve.Line()
	return beta
}
