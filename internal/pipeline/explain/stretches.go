package explain

import (
	"math"
	"slices"
)

// burstFactor is the multiple of a word's rate, between its first use and its last, at which a burst is looked for.
const burstFactor = 4

// A run is the uses from one index up to another, with the log of how much likelier a burst makes them.
type run struct {
	from, to int
	evidence float64
}

// strongest returns at most so many separate runs of uses, the strongest first. Each is stronger than
// a bag of words gives one time in twenty.
func strongest(positions []uint64, most int) (runs []run) {
	costPerWord := (burstFactor - 1) * float64(len(positions)) / float64(positions[len(positions)-1]-positions[0]+1)
	enough := math.Log(20 * float64(len(positions)))
	open := []run{{0, len(positions), 0}} // what lies between the runs so far
	for len(runs) < most {
		var best run
		var within int
		for i, part := range open {
			if r := bestRun(positions, part, costPerWord); r.evidence > best.evidence {
				best, within = r, i
			}
		}
		if best.evidence < enough {
			break
		}
		runs = append(runs, best)
		open = slices.Replace(open, within, within+1, run{open[within].from, best.from, 0}, run{best.to, open[within].to, 0})
	}
	return runs
}

// bestRun is Kadane's search, over Poisson's likelihood ratio.
func bestRun(positions []uint64, part run, costPerWord float64) (best run) {
	var current run
	for i := part.from; i < part.to; i++ {
		if i > part.from {
			current.evidence -= costPerWord * float64(positions[i]-positions[i-1])
		}
		if current.evidence <= 0 {
			current = run{from: i}
		}
		current.to, current.evidence = i+1, current.evidence+math.Log(burstFactor)
		if current.evidence > best.evidence {
			best = current
		}
	}
	return best
}
