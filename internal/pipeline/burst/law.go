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
