// Package spread measures how a word's uses lie along a text, from their positions.
// docs/measures.md defines every figure. One that does not exist for a word is NaN.
package spread

import (
	"math"
	"sync"

	"wordburst/pipeline/track"
)

// Distances are the measures of Savický and Hlaváčová (2002), as Gries (2008) gives them.
type Distances struct {
	ARF float64 // average reduced frequency
	ALD float64 // average logarithmic distance
	AWT float64 // average waiting time
}

// DistancesOf measures the gaps of a track whose end is joined to its start.
// They cross barriers too, since they must add up to the text's length.
func DistancesOf(t track.Track) Distances {
	length, logs := float64(t.Length), smallLogs()
	even := length / float64(len(t.Positions))
	var reduced, logarithmic, squares float64
	last := t.Positions[len(t.Positions)-1] - t.Length
	for _, position := range t.Positions {
		gap := position - last
		d := float64(int64(gap))
		last = position
		if gap < uint64(len(logs)) {
			logarithmic += d * logs[gap]
		} else {
			logarithmic += d * math.Log(d) * math.Log10E // Log10 is slower
		}
		reduced += min(d, even)
		squares += d * d
	}
	return Distances{reduced / even, logarithmic / length, (1 + squares/length) / 2}
}

// smallLogs spares most gaps a logarithm.
var smallLogs = sync.OnceValue(func() *[1 << 16]float64 {
	var logs [1 << 16]float64
	for gap := range logs {
		logs[gap] = math.Log10(float64(gap))
	}
	return &logs
})

// Dispersion says how evenly a word is spread over the parts of a text (Gries 2008).
type Dispersion struct{ DP, DPNorm, JuillandD float64 }

// Parts are the parts over which dispersion is measured.
type Parts struct {
	*track.Partition
	smallest uint64
}

// NewParts takes a partition of at least one part.
func NewParts(p *track.Partition) Parts {
	smallest := p.Size(0)
	for _, size := range p.Sizes() {
		smallest = min(smallest, size)
	}
	return Parts{p, smallest}
}

// Dispersion measures a track. Its cost follows the parts that hold the word, not all parts.
func (p Parts) Dispersion(t track.Track, tally *track.Tally) Dispersion {
	if p.Len() < 2 {
		return Dispersion{math.NaN(), math.NaN(), math.NaN()}
	}
	shares := tally.Count(p.Partition, t.Positions)
	var dp float64 // the shares of word and text both add up to 1, so the excesses are half of Σ|t − s|
	for _, share := range shares {
		dp += max(0, float64(share.Uses)/float64(len(t.Positions))-float64(p.Size(share.Part))/float64(t.Length))
	}
	return Dispersion{dp, dp / (1 - float64(p.smallest)/float64(t.Length)), p.juilland(shares)}
}

func (p Parts) juilland(shares []track.Share) float64 {
	rate := func(s track.Share) float64 { return float64(s.Uses) / float64(p.Size(s.Part)) }
	k := float64(p.Len())
	var sum float64
	for _, share := range shares {
		sum += rate(share)
	}
	mean := sum / k
	squares := (k - float64(len(shares))) * mean * mean
	for _, share := range shares {
		deviation := rate(share) - mean
		squares += deviation * deviation
	}
	return max(0, 1-math.Sqrt(squares/k/(k-1))/mean) // rounding can leave a word of one part just below 0
}

// Authorship says who uses a word. Posts that name no author count for nobody.
type Authorship struct {
	Authors  int
	TopShare float64 // the share of its uses that one author wrote
}

// AuthorshipOf sums up a word's uses by author.
func AuthorshipOf(shares []track.Share, nameless int32) (a Authorship) {
	var most, all uint32
	for _, share := range shares {
		all += share.Uses
		if share.Part != nameless {
			a.Authors, most = a.Authors+1, max(most, share.Uses)
		}
	}
	a.TopShare = float64(most) / float64(all)
	return a
}
