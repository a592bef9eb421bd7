package repeat

import "cmp"

// A flood repeats a phrase with one word changed each time, as in "used cars in Akron, used cars in
// Boise", so no twelve words of it need be alike. It shows as one word that comes back within
// twelve words, again and again, as not even the commonest word of a language does.
const (
	floodUses  = 40
	leastFlood = 200 // words of a post that is searched
)

// appendFloods appends each flood, from its word's second use to its last.
func appendFloods(spans []Span, post []Code) []Span {
	type chain struct {
		code        Code
		uses        uint16
		second, end uint32
	}
	var chains [512]chain // two words that share one only break each other's chain
	first := len(spans)
	for i, code := range post {
		c, place := &chains[code%Code(len(chains))], uint32(i)
		if c.code != code || c.uses == 0 || place-c.end >= Least {
			*c = chain{code, 1, 0, place + 1}
			continue
		}
		c.uses, c.second, c.end = min(c.uses+1, floodUses), cmp.Or(c.second, place), place+1
		switch last := len(spans) - 1; {
		case c.uses < floodUses:
		case last >= first && spans[last].To >= c.second:
			spans[last] = Span{min(spans[last].From, c.second), c.end}
		default:
			spans = append(spans, Span{c.second, c.end})
		}
	}
	return spans
}
