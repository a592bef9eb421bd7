//go:build !purego

package token

import "wordburst/internal/vector"

//go:generate go run -C ../../scripts/asm . -out ../../pipeline/token/vector_amd64.s -stubs ../../pipeline/token/vector_amd64.go -pkg token

// availableKernels lists what the processor can run, the fastest last.
func availableKernels() []kernels {
	if !vector.AVX2 {
		return []kernels{plainKernels}
	} else if !vector.AVX512 {
		return []kernels{plainKernels, avx2Kernels}
	}
	var places [64]byte
	for i := range places {
		places[i] = byte(i)
	}
	wide := avx2Kernels
	wide.flatten = func(masks []uint64, positions []uint16) int { return flattenAVX512(&places, masks, positions) }
	return []kernels{plainKernels, avx2Kernels, wide}
}

var avx2Kernels = kernels{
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
	compact: func(ids []uint32, outcomes []outcome) (int, int) {
		written, taken := compactAVX2(&bitPositions, ids, outcomes)
		moreWritten, moreTaken := compactPlain(ids[written:], outcomes[taken:])
		return written + moreWritten, taken + moreTaken
	},
}
