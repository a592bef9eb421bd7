package repeat

import "cmp"

// A flood repeats a phrase with a few words changed each time, as in "used cars in Akron, used cars in
// Boise", so no twelve words of it need be alike. It shows as a pair of words that comes back soon,
// again and again, as not even "of the" does.
const (
	floodUses  = 12
	floodGap   = 24
	leastFlood = 100 // words of a post that is searched
)

// Floods returns those of a post, each from its pair's second use to its last.
func Floods(post []Code) (spans []Span) {
	if len(post) < leastFlood {
		return nil
	}
	type chain struct {
		pair        uint32
		uses        uint32
		second, end uint32
	}
	var chains [512]chain // two pairs that share one only break each other's chain
	for i := 1; i < len(post); i++ {
		pair := uint32(post[i-1])<<16 | uint32(post[i])
		c, place := &chains[pair*0x9E3779B1>>23], uint32(i-1)
		if c.pair != pair || c.uses == 0 || place > c.end+floodGap {
			*c = chain{pair, 1, 0, place + 2}
			continue
		}
		c.uses, c.second, c.end = min(c.uses+1, floodUses), cmp.Or(c.second, place), place+2
		switch last := len(spans) - 1; {
		case c.uses < floodUses:
		case last >= 0 && spans[last].To >= c.second:
			spans[last] = Span{min(spans[last].From, c.second), c.end}
		default:
			spans = append(spans, Span{c.second, c.end})
		}
	}
	return spans
}
