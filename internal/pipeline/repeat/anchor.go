package repeat

import (
	"math/bits"
	"slices"
)

// An Anchor holds a window's hash, its surroundings, and the place of its last word in its post.
type Anchor uint64

const (
	placeBits = 24
	placeMask = 1<<placeBits - 1
	hashShift = placeBits + 16
	// margin is how many words beside a window may be needed to make a repeat.
	margin = Least - window
)

func (a Anchor) place() int                 { return int(a & placeMask) }
func (a Anchor) surroundings() surroundings { return surroundings(a >> placeBits) }

// AppendAnchors appends those of one post.
func AppendAnchors(anchors []Anchor, post []Code) []Anchor {
	if len(post) < Least {
		return anchors
	}
	first := len(anchors)
	anchors = appendLeast(anchors, post[:min(len(post), placeMask)])
	for i, a := range anchors[first:] { // the hash's top bits are low, since it was the least
		anchors[first+i] = a>>32<<hashShift | Anchor(surroundingsOf(post, a.place()))<<placeBits | a&placeMask
	}
	return anchors
}

// appendLeast appends the least hash of every five windows, above its place.
func appendLeast(anchors []Anchor, post []Code) []Anchor {
	n := len(anchors)
	anchors = slices.Grow(anchors, len(post))[:n+len(post)]
	var rolling uint64
	var a, b, c, d, latest Anchor // zero until there are five windows, and then the least
	for i, code := range post {
		rolling = rolling<<(64/window) + (uint64(code)+1)*0x9E3779B97F4A7C15
		hi, lo := bits.Mul64(rolling, 0xD1B54A32D192ED03)
		e := Anchor((hi^lo)<<placeBits | uint64(i))
		if i < window-1 {
			e = 0
		}
		least := min(a, b, c, d, e)
		anchors[n] = least
		n += int(min(least^latest, 1))
		a, b, c, d, latest = b, c, d, e, least
	}
	return anchors[:n]
}

// surroundings hold two bits of each of the four words before a window, and of the four after it.
// They rule out most windows that recur in no repeat, whose earlier post may have to be read from disk.
type surroundings uint16

func surroundingsOf(post []Code, place int) surroundings {
	var padded [window + 2*margin]Code
	around, start := &padded, place+1-window-margin
	if start >= 0 && start+len(padded) <= len(post) {
		around = (*[len(padded)]Code)(post[start:])
	} else {
		copy(padded[max(0, -start):], post[max(0, start):])
	}
	outward := func(a, b, c, d Code) surroundings { return surroundings(a&3 | b&3<<2 | c&3<<4 | d&3<<6) }
	return outward(around[3], around[2], around[1], around[0]) | outward(around[12], around[13], around[14], around[15])<<8
}

// mayRepeat reports whether enough words may agree beside two windows.
func (s surroundings) mayRepeat(other surroundings) bool {
	differ := s ^ other
	return bits.TrailingZeros8(uint8(differ))/2+bits.TrailingZeros8(uint8(differ>>8))/2 >= margin
}
