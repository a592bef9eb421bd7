package burst

import "math"

// A gap's bin is the octave of its ratio to the word's mean gap. The first and last are open.
const (
	bins    = 16
	meanBin = 13 // of the gaps from the mean to twice the mean
)

func binOf(gap, mentions, span int64) uint {
	const exponentBias = 1023
	octave := int(math.Float64bits(float64(gap*mentions)/float64(span))>>52) - exponentBias
	return uint(min(max(octave+meanBin, 0), bins-1))
}

// A rank is the share of a law's gaps that are shorter than a given one, less a half.
type rank int8

const ranks = 256

// A law is what has been seen of some gaps: their histogram, and how alike neighbours are.
type law struct {
	// upTo holds 16 bits for each bin: the gaps in it or a lower one. Four additions count a gap.
	upTo [bins / 4]uint64
	// echo is the sum of the products of successive gaps' ranks.
	echo int64
}

var increments = func() (byBin [bins][bins / 4]uint64) {
	for bin := range byBin {
		for b := bin; b < bins; b++ {
			byBin[bin][b/4] |= 1 << (b % 4 * 16)
		}
	}
	return byBin
}()

func (l *law) count(bin uint) int64 { return int64(uint16(l.upTo[bin/4%4] >> (bin % 4 * 16))) }

func (l *law) total() int64 { return l.count(bins - 1) }

// halvesBelow counts twice each gap below a bin, and once each within it.
func (l *law) halvesBelow(bin uint) int64 {
	if bin == 0 {
		return l.count(0)
	}
	return l.count(bin) + l.count(bin-1)
}

func (l *law) learn(bin uint, echo int64) {
	add := &increments[bin%bins]
	l.upTo[0] += add[0]
	l.upTo[1] += add[1]
	l.upTo[2] += add[2]
	l.upTo[3] += add[3]
	l.echo += echo
}

// fade halves the weight of the past.
func (l *law) fade() {
	for i := range l.upTo {
		l.upTo[i] = l.upTo[i] >> 1 & 0x7FFF_7FFF_7FFF_7FFF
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
	correlation := min(max(covariance*12/ranks, 0), ranks-1) // a rank's variance is ranks²/12
	return rank(place - ranks/2), payoffs[place] * independence[uint8(correlation)] / nat
}

// payoffs are those of a bet that the word's hazard is several times the usual. Under
// the word's own law the rank u is uniform, and r(1 − u)^(r − 1) has the mean 1 for any r.
var payoffs = tabulate(func(u float64) evidence {
	return evidenceOf((3*math.Pow(1-u, 2) + 10*math.Pow(1-u, 9)) / 2)
})

// independence is what one gap is worth among gaps with the correlation ρ.
var independence = tabulate(func(rho float64) evidence { return evidence(nat * (1 - rho) / (1 + rho)) })

func tabulate(f func(float64) evidence) (values [ranks]evidence) {
	for i := range values {
		values[i] = f((float64(i) + 0.5) / ranks)
	}
	return values
}
