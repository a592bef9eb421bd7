package token

import (
	"encoding/binary"
	"math/bits"
)

// kernels are the inner loops. Each has a vector form and the plain twin below.
type kernels struct {
	// classify marks the bytes inside stretches, and the first bytes of U+4000 to U+9FFF.
	classify func(a *alphabet, text []byte, inside, han []uint64)
	// flatten lists the set bits of masks, and counts them. It may write 8 more.
	flatten func(masks []uint64, positions []uint16) int
	// probe looks up each stretch of text. The hash is the kernel's own choice.
	probe func(b *buckets, text []byte, starts, ends []uint16, outcomes []outcome)
}

var plainKernels = kernels{classifyPlain, flattenPlain, probePlain}

func classifyPlain(a *alphabet, text []byte, inside, han []uint64) {
	in := &a.inStretch
	for i := range inside {
		line := (*[66]byte)(text[64*i:])
		var mask, high uint64
		for j := 56; j >= 0; j -= 8 {
			b := (*[8]byte)(line[j:])
			mask = mask<<8 | uint64(in[b[0]]|in[b[1]]<<1|in[b[2]]<<2|in[b[3]]<<3|in[b[4]]<<4|in[b[5]]<<5|in[b[6]]<<6|in[b[7]]<<7)
			high |= binary.LittleEndian.Uint64(b[:])
		}
		inside[i], han[i] = mask, 0
		if high&0x8080808080808080 != 0 {
			han[i] = hanMask(line)
		}
	}
}

func hanMask(line *[66]byte) (mask uint64) {
	for j := range 64 {
		if line[j]-0xE4 < 6 && line[j+1]&0xC0 == 0x80 && line[j+2]&0xC0 == 0x80 {
			mask |= 1 << j
		}
	}
	return mask
}

// bitPositions lists the set bits of each byte.
var bitPositions = func() (table [256][8]uint16) {
	for b := range table {
		for n, rest := 0, uint8(b); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[b][n] = uint16(bits.TrailingZeros8(rest))
		}
	}
	return table
}()

func flattenPlain(masks []uint64, positions []uint16) int {
	n := 0
	for i, mask := range masks {
		for ; mask != 0; mask &= mask - 1 {
			positions[n] = uint16(64*i + bits.TrailingZeros64(mask))
			n++
		}
	}
	return n
}

// keyMasks[n] keeps the first n bytes of an entry.
var keyMasks = func() (masks [keyBytes + 1][4]uint64) {
	for n := range masks {
		for i := range n {
			masks[n][i/8] |= 0xFF << (i % 8 * 8)
		}
	}
	return masks
}()

func probePlain(b *buckets, text []byte, starts, ends []uint16, outcomes []outcome) {
	const spaces = 0x2020202020202020
	le := binary.LittleEndian
	for i := range outcomes {
		raw, mask := (*[32]byte)(text[starts[i]:]), &keyMasks[min(ends[i]-starts[i], keyBytes)]
		k0, k1 := (le.Uint64(raw[0:])^spaces)&mask[0], (le.Uint64(raw[8:])^spaces)&mask[1]
		k2, k3 := (le.Uint64(raw[16:])^spaces)&mask[2], (le.Uint64(raw[24:])^spaces)&mask[3]
		hi, lo := bits.Mul64(k0^k2<<1^0x9E3779B97F4A7C15, k1^k3<<1^0xD1B54A32D192ED03)
		bucket := uint32((hi ^ lo) >> (64 - bucketBits))
		found := unknown | bucket
		for way := range b[bucket] {
			e := &b[bucket][way]
			stored := e.outcome
			if (le.Uint64(e.key[0:])^k0)|(le.Uint64(e.key[8:])^k1)|(le.Uint64(e.key[16:])^k2)|(uint64(le.Uint32(e.key[24:]))^k3) == 0 {
				found = stored
			}
		}
		outcomes[i] = found
	}
}
