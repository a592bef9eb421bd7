package clean

import (
	"math/bits"
	"slices"
)

// phrases are up to 32 strings in lower case, to be matched against folded text.
type phrases struct {
	list            []string
	byFirst, byLast [256]uint32 // a bit for each phrase that starts, or ends, with a byte
}

func phrasesOf(list ...string) *phrases {
	if len(list) > 32 {
		panic("too many phrases for a mask")
	}
	p := &phrases{list: list}
	for i, s := range list {
		p.byFirst[s[0]] |= 1 << i
		p.byLast[s[len(s)-1]] |= 1 << i
	}
	return p
}

// has reports whether text is a phrase; open and close, whether it starts or ends with one.
func (p *phrases) has(text []byte) bool {
	return len(text) > 0 && p.any(p.byFirst[text[0]]&p.byLast[text[len(text)-1]], func(s string) bool { return string(text) == s })
}

func (p *phrases) open(text []byte) bool {
	return len(text) > 0 && p.any(p.byFirst[text[0]], func(s string) bool { return hasPrefix(text, s) })
}

func (p *phrases) close(text []byte) bool {
	return len(text) > 0 && p.any(p.byLast[text[len(text)-1]], func(s string) bool { return hasSuffix(text, s) })
}

func (p *phrases) occurIn(text []byte) bool {
	return slices.ContainsFunc(p.list, func(s string) bool { return contains(text, s) })
}

func (p *phrases) any(candidates uint32, fits func(string) bool) bool {
	for ; candidates != 0; candidates &= candidates - 1 {
		if fits(p.list[bits.TrailingZeros32(candidates)]) {
			return true
		}
	}
	return false
}
