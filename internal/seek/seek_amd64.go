//go:build !purego

package seek

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../scripts/asm . -out ../../internal/seek/avx2_amd64.s -stubs ../../internal/seek/avx2_amd64.go -pkg seek

// candidate tests the first and the last byte of s, at 32 places at a time.
func candidate(data []byte, s string) int {
	if places := len(data) - len(s) + 1; places >= 32 && cpu.X86.HasAVX2 {
		return pairAVX2(&data[0], &data[len(s)-1], places, s[0], s[len(s)-1])
	}
	return candidatePlain(data, s)
}
