package code

import (
	"encoding/binary"

	"wordburst/internal/ascii"
)

// openings find a log in plain words, such as "checking for bison... no", by its lines starting alike.
type openings struct {
	latest uint64 // the first eight bytes of the line before
	alike  int
}

var stops = ascii.SetOf(".,;:!?")

// goesOn reports whether a line starts as the two before it did, and does not end as a line of verse would.
func (o *openings) goesOn(text []byte) bool {
	var opening uint64
	if len(text) > 8 {
		opening = binary.LittleEndian.Uint64(text)
	}
	if opening != o.latest || opening == 0 {
		*o = openings{latest: opening}
		return false
	}
	o.alike++
	text = space.TrimEnd(text)
	return o.alike >= 2 && len(text) > 0 && isLetter(text[0]) && !stops[text[len(text)-1]]
}
