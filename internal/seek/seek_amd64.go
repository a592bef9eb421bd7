//go:build !purego

package seek

import (
	"bytes"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C ../../scripts/asm . -out ../../internal/seek/vector_amd64.s -stubs ../../internal/seek/vector_amd64.go -pkg seek

// wide is whether the processor can load part of a vector, which suits short texts.
// An empty text is kept from it: a nil address costs hundreds of cycles.
var wide = cpu.X86.HasAVX512BW && cpu.X86.HasBMI2

// candidate tests the first and the last byte of s, at many places at a time.
func candidate(data []byte, s string) int {
	switch places := len(data) - len(s) + 1; {
	case places <= 0:
		return -1
	case wide:
		return pairAVX512(&data[0], &data[len(s)-1], places, s[0], s[len(s)-1])
	case places >= 32 && cpu.X86.HasAVX2:
		return pairAVX2(&data[0], &data[len(s)-1], places, s[0], s[len(s)-1])
	}
	return candidatePlain(data, s)
}

// Byte is [bytes.IndexByte], with no loop to mispredict within a line's length.
func Byte(data []byte, b byte) int {
	if wide && len(data) > 0 {
		return byteAVX512(data, b)
	}
	return bytes.IndexByte(data, b)
}

// LastByte is a faster [bytes.LastIndexByte].
func LastByte(data []byte, b byte) int {
	if wide && len(data) > 0 {
		return lastByteAVX512(data, b)
	}
	return lastBytePlain(data, b)
}
