package token

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// Stop is the bit of a marked id that says that punctuation follows the use. Terms end there more often than other words.
const Stop uint32 = 1 << stopBit

const stopBit = 30

// Unmark clears [Stop] from ids.
func Unmark(ids []uint32) {
	for ; len(ids) >= 4; ids = ids[4:] {
		ids[0], ids[1], ids[2], ids[3] = ids[0]&^Stop, ids[1]&^Stop, ids[2]&^Stop, ids[3]&^Stop
	}
	for i := range ids {
		ids[i] &^= Stop
	}
}

// Stops appends the ids that are marked, without their mark.
func Stops(to, ids []uint32) []uint32 {
	n := len(to)
	to = slices.Grow(to, len(ids))[:n+len(ids)]
	for _, id := range ids {
		to[n] = id &^ Stop
		n += int(id >> stopBit) // without a branch to mispredict
	}
	return to[:n]
}

var stopBefore = func() (stops [256]uint32) {
	for _, b := range []byte(`.,;:!?)]"`) {
		stops[b] = Stop
	}
	return stops
}()

// markStops marks the outcome of each stretch that punctuation ends or follows.
func markStops(outcomes []outcome, text []byte, ends []uint16) {
	for i, end := range ends {
		var next byte
		if int(end) < len(text) {
			next = text[end]
		}
		stop := stopBefore[next]
		if next|text[end-1] >= utf8.RuneSelf {
			stop |= stopOutsideASCII(text, int(end))
		}
		outcomes[i] |= stop & -min(outcomes[i], 1)
	}
}

func stopOutsideASCII(text []byte, end int) uint32 {
	last, _ := utf8.DecodeLastRune(text[:end])
	next, _ := utf8.DecodeRune(text[end:])
	for _, r := range [...]rune{last, next} {
		if r >= utf8.RuneSelf && readAs(r) == r && unicode.IsPunct(r) {
			return Stop
		}
	}
	return 0
}
