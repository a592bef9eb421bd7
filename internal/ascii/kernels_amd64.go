//go:build !purego

package ascii

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../scripts/asm . -out ../../internal/ascii/vector_amd64.s -stubs ../../internal/ascii/vector_amd64.go -pkg ascii

// wide is whether the processor can load part of a vector, which suits short texts.
// An empty text is kept from it: a nil address costs hundreds of cycles.
var wide = cpu.X86.HasAVX512BW && cpu.X86.HasBMI2

func count(text []byte, lo, hi byte) int {
	if wide && len(text) > 0 {
		return countAVX512(text, lo, hi-lo)
	}
	return countPlain(text, lo, hi)
}

func countWords(text []byte) int {
	if wide && len(text) > 0 {
		return (int(text[0])+0xFF-' ')>>8 + countPairsAVX512(text, 0, ' ', '!', 0xFF-'!')
	}
	return countWordsPlain(text)
}

func countPlainWords(text []byte) int {
	if wide && len(text) > 0 {
		return countPairsAVX512(text, ' ', 0, 'a', 'z'-'a')
	}
	return countPlainWordsPlain(text)
}

func lower(dst, text []byte) {
	if wide && len(text) > 0 {
		lowerAVX512(dst, text)
	} else {
		lowerPlain(dst, text)
	}
}

func isKnownASCII(text []byte) bool {
	return wide && len(text) > 0 && countAVX512(text, 0x80, 0x7F) == 0
}
