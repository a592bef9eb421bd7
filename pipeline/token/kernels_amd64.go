//go:build !purego

package token

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg token

// fastestKernels obeys GODEBUG=cpu.avx2=off.
func fastestKernels() kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasAES || !cpu.X86.HasPOPCNT {
		return plainKernels
	}
	return kernels{
		classify: func(a *alphabet, text []byte, inside, han []uint64) {
			classifyAVX2(&a.separators, text, inside, han)
		},
		flatten: func(masks []uint64, positions []uint16) int {
			return flattenAVX2(&bitPositions, masks, positions)
		},
		probe: func(b *buckets, text []byte, starts, ends []uint16, outcomes []outcome) {
			probeAVX2(&b[0][0].key[0], uint32(len(b)-1), &keyMasks, text, starts, ends, outcomes)
		},
	}
}
