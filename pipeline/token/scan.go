package token

import (
	"strings"
	"unicode/utf8"
)

const (
	blockBytes = 8 << 10
	blockMasks = blockBytes / 64
	overread   = 64 // kernels read this far past a block
)

// An alphabet says where stretches end, in the forms that the kernels need.
type alphabet struct {
	// Bit h of separators[l] is set if the byte with nibbles h and l separates.
	separators [16]byte
	// inStretch is 1 for each byte that does not separate.
	inStretch [256]byte
	// hanAlone is whether each of U+3000 to U+3002 and U+4000 to U+9FFF, which are all
	// Han letters or separators, is a stretch by itself. Chinese and Japanese have few
	// ASCII separators.
	hanAlone bool
}

func newAlphabet(rules Rules) *alphabet {
	a := separatedBy(rules.endsRun)
	a.hanAlone = rules.endsRun('\u4E00')
	return a
}

func alphabetOf(separators string) *alphabet {
	return separatedBy(func(r rune) bool { return strings.ContainsRune(separators, r) })
}

func separatedBy(separates func(rune) bool) *alphabet {
	a := &alphabet{}
	for b := range a.inStretch {
		if b < utf8.RuneSelf && separates(rune(b)) {
			a.separators[b&15] |= 1 << (b >> 4)
		} else {
			a.inStretch[b] = 1
		}
	}
	return a
}

// A scanner finds the stretches of a block. A mask has a bit for each of 64 bytes.
type scanner struct {
	*alphabet
	kernels
	inside, han, startMasks, endMasks [blockMasks]uint64
	starts, ends                      [blockBytes + 64]uint16
}

// scan returns where the stretches in the first 64×masks bytes of text start and
// end. The last one has no end if it goes on past the block.
func (s *scanner) scan(text []byte, masks int) (starts, ends []uint16) {
	s.classify(s.alphabet, text[:64*masks+overread], s.inside[:masks], s.han[:masks])
	if !s.hanAlone {
		clear(s.han[:masks])
	}
	var insideBefore, hanBefore uint64
	for i, inside := range s.inside[:masks] {
		han := s.han[i]
		afterInside := inside<<1 | insideBefore>>63
		cut := han | han<<3 | hanBefore>>61
		s.startMasks[i] = inside & (cut | ^afterInside)
		s.endMasks[i] = afterInside & (cut | ^inside)
		insideBefore, hanBefore = inside, han
	}
	return s.starts[:s.flatten(s.startMasks[:masks], s.starts[:])], s.ends[:s.flatten(s.endMasks[:masks], s.ends[:])]
}
