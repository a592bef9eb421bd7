package token

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"wordburst/internal/prefetch"
)

// kernels are the inner loops. Each has a vector form and the plain twin below.
type kernels struct {
	// classify marks the bytes inside stretches, and the first bytes of what stands alone.
	classify func(a *alphabet, text []byte, inside, han []uint64)
	// flatten lists the set bits of masks, and counts them. It may write 64 more.
	flatten func(masks []uint64, positions []uint16) int
	// hash makes each stretch's key, and sets its outcome to its bucket, which it
	// prefetches. The hash function is the kernel's own choice.
	hash func(b *buckets, text []byte, starts, ends []uint16, keys []entry, outcomes []outcome)
	// match replaces each bucket that holds its key by the outcome there. It lists
	// the indexes of the others, and counts them.
	match func(b *buckets, keys []entry, outcomes []outcome, misses []uint16) int
	// compact writes the ids of outcomes up to the first of several words. ids is as long as outcomes.
	compact func(ids []uint32, outcomes []outcome) (written, taken int)
}

var plainKernels = kernels{classifyPlain, flattenPlain, hashPlain, matchPlain, compactPlain}

func classifyPlain(a *alphabet, text []byte, inside, han []uint64) {
	in := &a.inStretch
	for i := range inside {
		line := (*[66]byte)(text[64*i:])
		var mask, high uint64
		for j := 56; j >= 0; j -= 8 {
			b := (*[8]byte)(line[j:])
			mask = mask<<8 | uint64(in[b[0]]|in[b[1]]<<1|in[b[2]]<<2|in[b[3]]<<3|in[b[4]]<<4|in[b[5]]<<5|in[b[6]]<<6|in[b[7]]<<7)
			high |= native.Uint64(b[:])
		}
		inside[i], han[i] = mask, 0
		if high&0x8080808080808080 != 0 {
			han[i] = hanMask(line)
		}
	}
}

func hanMask(line *[66]byte) (mask uint64) {
	for j := range 64 {
		if line[j]-0xE4 < 6 && line[j+1]&0xC0 == 0x80 && line[j+2]&0xC0 == 0x80 ||
			line[j] == 0xE3 && line[j+1] == 0x80 && line[j+2]-0x80 < 3 {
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
		next := n + bits.OnesCount64(mask)
		// Sixteen at a time are nearly always all, so this branch can be predicted.
		for base := uint16(64 * i); n < next; n += 16 {
			out := (*[16]uint16)(positions[n:])
			for j := 0; j < 16; j += 4 {
				second := mask & (mask - 1)
				third := second & (second - 1)
				fourth := third & (third - 1)
				out[j], out[j+1], out[j+2], out[j+3] = base+lowest(mask), base+lowest(second), base+lowest(third), base+lowest(fourth)
				mask = fourth & (fourth - 1)
			}
		}
		n = next
	}
	return n
}

func lowest(mask uint64) uint16 { return uint16(bits.TrailingZeros64(mask | 1<<63)) }

// keyMasks[n] keeps the first n bytes of an entry.
var keyMasks = func() (masks [keyBytes + 1]entry) {
	for n := range masks {
		for i := range n {
			masks[n].key[i] = 0xFF
		}
	}
	return masks
}()

var native = binary.NativeEndian

func (e *entry) words() *[4]uint64 { return (*[4]uint64)(unsafe.Pointer(e)) }

func hashPlain(b *buckets, text []byte, starts, ends []uint16, keys []entry, outcomes []outcome) {
	const spaces = 0x2020202020202020
	starts, ends, keys = starts[:len(outcomes)], ends[:len(outcomes)], keys[:len(outcomes)]
	for i := range outcomes {
		raw, mask := (*[32]byte)(text[starts[i]:]), keyMasks[min(ends[i]-starts[i], keyBytes)].words()
		k0, k1 := (native.Uint64(raw[0:])^spaces)&mask[0], (native.Uint64(raw[8:])^spaces)&mask[1]
		k2, k3 := (native.Uint64(raw[16:])^spaces)&mask[2], (native.Uint64(raw[24:])^spaces)&mask[3]
		key := keys[i].words()
		key[0], key[1], key[2], key[3] = k0, k1, k2, k3
		hi, lo := bits.Mul64(k0^k2<<1^0x9E3779B97F4A7C15, k1^k3<<1^0xD1B54A32D192ED03)
		outcomes[i] = uint32((hi ^ lo) >> (64 - bucketBits))
	}
	prefetch.At(b[:], outcomes)
}

func matchPlain(b *buckets, keys []entry, outcomes []outcome, misses []uint16) (n int) {
	keyPart := keyMasks[keyBytes].words()[3]
	for i, bucket := range outcomes {
		key, pair := keys[i].words(), &b[bucket%uint32(len(b))]
		differs := func(e *[4]uint64) uint64 {
			return (e[0] ^ key[0]) | (e[1] ^ key[1]) | (e[2] ^ key[2]) | (e[3]^key[3])&keyPart
		}
		newer, older := differs(pair[0].words()), differs(pair[1].words())
		found, other := pair[0].outcome, pair[1].outcome
		if newer != 0 {
			found = other
		}
		if min(newer, older) == 0 {
			outcomes[i] = found
		} else {
			misses[n] = uint16(i)
			n++
		}
	}
	return n
}

func compactPlain(ids []uint32, outcomes []outcome) (written, taken int) {
	for i, o := range outcomes {
		if o >= several {
			return written, i
		}
		ids[written] = o - 1
		written += int(-o >> 31) // whether it is a word, without a branch to mispredict
	}
	return written, len(outcomes)
}
