package burst

import (
	"math"
	"unsafe"
)

// A gap's bin is the octave of its ratio to the word's mean gap. Bin 0 stays empty, and bins 1 and 15 are open.
const (
	bins    = 16
	meanBin = 13 // of the gaps from the mean to twice the mean
)

func binOf(gap, mentions, span int64) uint {
	const exponentBias = 1023
	octave := int(math.Float64bits(float64(gap*mentions)/float64(span))>>52) - exponentBias
	return uint(min(max(octave+meanBin, 1), bins-1))
}

// A rank is the share of a law's gaps that are shorter than a given one, less a half.
type rank int8

const ranks = 256

// A law is what has been seen of some gaps: their histogram, and how alike neighbours are.
type law struct {
	// echo is the sum of each gap's rank times those just before it, the older fading.
	echo int64
	upTo counts
}

// counts hold, for each bin, the gaps in it or a lower one.
type counts [bins]uint16

// oneIn holds the counts of a single gap, by its bin.
var oneIn = func() (laws [bins]law) {
	for bin := range laws {
		for b := bin; b < bins; b++ {
			laws[bin].upTo[b] = 1
		}
	}
	return laws
}()

func (l *law) total() int64 { return int64(l.upTo[bins-1]) }

// halvesBelow counts twice each gap below a bin, and once each within it.
func (l *law) halvesBelow(bin uint) int64 {
	return int64(l.upTo[bin%bins]) + int64(l.upTo[(bin-1)%bins])
}

// learn adds four counts at a time. None can carry, as a law fades first.
func (l *law) learn(bin uint, echo int64) {
	to, add := (*[4]uint64)(unsafe.Pointer(&l.upTo)), (*[4]uint64)(unsafe.Pointer(&oneIn[bin%bins].upTo))
	to[0] += add[0]
	to[1] += add[1]
	to[2] += add[2]
	to[3] += add[3]
	l.echo += echo
}

// fade halves the weight of the past.
func (l *law) fade() {
	for bin := range l.upTo {
		l.upTo[bin] /= 2
	}
	l.echo /= 2
}

// peerWeight is how many of a word's own gaps the law of its peers is worth.
const peerWeight = 32

// judge ranks a gap under a word's own law mixed with that of its peers, and weighs it as evidence.
func (l *law) judge(peers *law, bin uint) (rank, evidence) {
	n := peers.total() + 1 // with one gap longer than any, so that it is never empty
	perGap := 1 / float64((l.total()+peerWeight)*n)
	place := uint8(float64((l.halvesBelow(bin)*n+peers.halvesBelow(bin)*peerWeight)*(ranks/2)) * perGap)
	covariance := int(float64(l.echo*n+peers.echo*peerWeight) * perGap)
	covariance &^= covariance >> 63                  // at least 0, without a branch that could not be predicted
	correlation := min(covariance*12/ranks, ranks-1) // a rank's variance is ranks²/12
	return rank(place - ranks/2), payoffs[place] * independence[uint8(correlation)] / nat
}

// payoffs are those of a bet that the word's hazard is several times the usual. Under
// the word's own law the rank u is uniform, and r(1 − u)^(r − 1) has the mean 1 for any r.
var payoffs = tabulate(func(u float64) evidence {
	return evidenceOf((3*math.Pow(1-u, 2) + 10*math.Pow(1-u, 9)) / 2)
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
