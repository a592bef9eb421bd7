package burst

import "math"

const (
	// peerWeight is how many of a word's own gaps the law of its peers is worth.
	peerWeight = 32
	// priorScale is the count that stands for one gap in a prior.
	priorScale = 256
)

// prior scales a law to just under peerWeight gaps, as if one more had been longer than any.
func (l *law) prior() (scaled law) {
	scale := func(n int64) int64 { return n * peerWeight * priorScale / (l.total() + 1) }
	for bin, n := range l.upTo {
		scaled.upTo[bin] = uint16(scale(int64(n)))
	}
	scaled.echo = scale(l.echo)
	return scaled
}

// isSettled reports whether a prior was made from as many gaps as it stands for.
// With fewer, the one longer than any weighs so much that all others look short.
func (l *law) isSettled() bool {
	return l.total() >= peerWeight*peerWeight*priorScale/(peerWeight+1)
}

// shares spare a division: each is 2³² over the count of a law of so many gaps and a prior.
var shares = func() (byTotal [wordMemory]int64) {
	for total := range byTotal {
		byTotal[total] = 1 << 32 / (int64(total+peerWeight) * priorScale)
	}
	return byTotal
}()

// judge ranks a gap under a word's own law mixed with a prior, and weighs it as evidence.
func (l *law) judge(prior *law, bin uint) (rank, evidence) {
	share := shares[uint(l.total())%wordMemory]
	place := uint8((l.halvesBelow(bin)*priorScale + prior.halvesBelow(bin)) * share * (ranks / 2) >> 32)
	correlation := (l.echo*priorScale + prior.echo) * share * 12 / ranks >> 32 // a rank's variance is ranks²/12
	correlation &^= correlation >> 63                                          // at least 0, without a branch that could not be predicted
	return rank(place - ranks/2), payoffs[place] * independence[uint8(min(correlation, ranks-1))] / nat
}

// payoffs are those of a bet that the word's hazard is several times the usual. Under
// the word's own law the rank u is uniform, and r(1 − u)^(r − 1) has the mean 1 for any r.
var payoffs = tabulate(func(u float64) evidence {
	return evidenceOf((3*(1-u)*(1-u) + 10*math.Pow(1-u, 9)) / 2)
})

// independence is what one gap is worth where the correlations at all lags have a given
// sum: the inverse of the factor by which they widen the variance of a long run.
var independence = tabulate(func(sum float64) evidence { return evidence(nat / (1 + 2*sum)) })

func tabulate(f func(float64) evidence) (values [ranks]evidence) {
	for i := range values {
		values[i] = f((float64(i) + 0.5) / ranks)
	}
	return values
}
