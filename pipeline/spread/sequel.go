package spread

import (
	"math"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/track"
)

// Sequels splits a word's gaps by the one before. The zero value is ready, and it keeps its storage.
type Sequels struct {
	curve     fit.Curve
	histogram recur.Histogram
	within    []uint64
}

// Betas returns β of the gaps that follow a gap above the median, and of those
// that follow one at or below it (Text S1, II E). gaps is the track's histogram.
func (s *Sequels) Betas(t track.Track, gaps recur.Histogram, options fit.Options) (plus, minus float64) {
	median := s.lowerMedian(t, gaps)
	var after [2]binCounts
	for run := range t.Runs() {
		countSequels(&after, run, median)
	}
	return s.slope(&after[1], options), s.slope(&after[0], options)
}

func countSequels(after *[2]binCounts, run []uint64, median uint64) {
	for i := 2; i < len(run); i++ {
		followsLong := (median - (run[i-1] - run[i-2])) >> 63
		after[followsLong][recur.BinOf(run[i]-run[i-1])&(maxBins-1)]++
	}
}

// lowerMedian splits the gaps just as the median does. The histogram names its
// bin, so only that bin's gaps need sorting.
func (s *Sequels) lowerMedian(t track.Track, gaps recur.Histogram) uint64 {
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
		s.within = slices.Grow(s.within[:0], int(bin.Count))
		for run := range t.Runs() {
			s.within = appendGaps(s.within, run, recur.Edges[bin.Index-1]+1, upper)
		}
		slices.Sort(s.within)
		return s.within[rank]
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

func (c *binCounts) appendTo(h recur.Histogram) recur.Histogram {
	for bin, count := range c {
		if count > 0 {
			h = append(h, recur.Bin{Index: bin, Count: count})
		}
	}
	return h
}

func (s *Sequels) slope(counts *binCounts, options fit.Options) float64 {
	s.histogram = counts.appendTo(s.histogram[:0])
	s.curve.Set(s.histogram, options)
	if !s.curve.Fittable() {
		return math.NaN()
	}
	_, beta := s.curve.Line()
	return beta
}

const maxBins = 512 // a power of two above len(recur.Edges)
