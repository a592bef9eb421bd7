//go:build !purego

package seek

import (
	"bytes"

	"wordburst/internal/vector"
)

//go:generate go run -C ../../scripts/asm . -out ../../internal/seek/vector_amd64.s -stubs ../../internal/seek/vector_amd64.go -pkg seek

// An empty text is kept from AVX-512, for which a nil address costs hundreds of cycles.

// candidate tests the first and the last byte of s, at many places at a time.
func candidate(data []byte, s string) int {
	switch places := len(data) - len(s) + 1; {
	case places <= 0:
		return -1
	case vector.AVX512:
		return pairAVX512(&data[0], &data[len(s)-1], places, s[0], s[len(s)-1])
	case places >= 32 && vector.AVX2:
		return pairAVX2(&data[0], &data[len(s)-1], places, s[0], s[len(s)-1])
	}
	return candidatePlain(data, s)
}

// Byte is [bytes.IndexByte], with no loop to mispredict within a line's length.
func Byte(data []byte, b byte) int {
	if vector.AVX512 && len(data) > 0 {
		return byteAVX512(data, b)
	}
	return bytes.IndexByte(data, b)
}

// LastByte is a faster [bytes.LastIndexByte].
func LastByte(data []byte, b byte) int {
	if vector.AVX512 && len(data) > 0 {
		return lastByteAVX512(data, b)
	}
	return lastBytePlain(data, b)
}
