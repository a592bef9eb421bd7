//go:build !purego

package token

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../scripts/asm . -out ../../pipeline/token/avx2_amd64.s -stubs ../../pipeline/token/avx2_amd64.go -pkg token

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
		hash: func(b *buckets, text []byte, starts, ends []uint16, keys []entry, outcomes []outcome) {
			hashAVX2(&b[0][0].key[0], uint32(len(b)-1), &keyMasks[0].key[0], text, starts, ends, &keys[0].key[0], outcomes)
		},
		match: func(b *buckets, keys []entry, outcomes []outcome, misses []uint16) int {
			return matchAVX2(&b[0][0].key[0], &keyMasks[keyBytes].key[0], &keys[0].key[0], outcomes, misses)
		},
	}
}
