//go:build !purego

package ascii

import "wordburst/internal/vector"

//go:generate go run -C ../../scripts/asm . -out ../../internal/ascii/vector_amd64.s -stubs ../../internal/ascii/vector_amd64.go -pkg ascii

// An empty text is kept from AVX-512, for which a nil address costs hundreds of cycles.

func count(text []byte, lo, hi byte) int {
	if vector.AVX512 && len(text) > 0 {
		return countAVX512(text, lo, hi-lo)
	}
	return countPlain(text, lo, hi)
}

func countWords(text []byte) int {
	if vector.AVX512 && len(text) > 0 {
		return (int(text[0])+0xFF-' ')>>8 + countPairsAVX512(text, 0, ' ', '!', 0xFF-'!')
	}
	return countWordsPlain(text)
}

func countPlainWords(text []byte) int {
	if vector.AVX512 && len(text) > 0 {
		return countPairsAVX512(text, ' ', 0, 'a', 'z'-'a')
	}
	return countPlainWordsPlain(text)
}

func lower(dst, text []byte) {
	if vector.AVX512 && len(text) > 0 {
		lowerAVX512(dst, text)
	} else {
		lowerPlain(dst, text)
	}
}

func isKnownASCII(text []byte) bool {
	return vector.AVX512 && len(text) > 0 && countAVX512(text, 0x80, 0x7F) == 0
}
