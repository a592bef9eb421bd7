package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func classify() {
	build.TEXT("classifyAVX2", build.NOSPLIT, "func(separators *[16]byte, text []byte, inside, han []uint64)")
	build.Pragma("noescape")
	text, inside, han := base("text"), base("inside"), base("han")
	byLowNibble := build.YMM()
	build.VBROADCASTI128(mem{Base: pointer("separators")}, byLowNibble)
	byHighNibble := broadcast(0x8040201008040201) // indexed by 0 to 7 only
	seven, zero := broadcastByte(7), broadcastByte(0)
	// Adding 0x9C takes 0xE4 to 0xE9 to the six least signed bytes.
	leadShift, leadEnd, continuationEnd := broadcastByte(0x9C), broadcastByte(0x86), broadcastByte(0xC0)

	each(length("inside"), func(i reg.Register) {
		for half := range 2 {
			bytes, low, high := build.YMM(), build.YMM(), build.YMM()
			build.VMOVDQU(mem{Base: text, Disp: 32 * half}, bytes)
			build.VPSHUFB(bytes, byLowNibble, low) // zero for bytes above ASCII
			build.VPSRLW(operand.U8(4), bytes, high)
			build.VPAND(seven, high, high)
			build.VPSHUFB(high, byHighNibble, high)
			build.VPAND(low, high, low)
			build.VPCMPEQB(zero, low, low)
			storeMask(low, mem{Base: inside, Index: i, Scale: 8, Disp: 4 * half})

			build.VPADDB(leadShift, bytes, bytes)
			build.VPCMPGTB(bytes, leadEnd, bytes)
			for ahead := 1; ahead <= 2; ahead++ {
				build.VPCMPGTB(mem{Base: text, Disp: 32*half + ahead}, continuationEnd, high)
				build.VPAND(high, bytes, bytes)
			}
			storeMask(bytes, mem{Base: han, Index: i, Scale: 8, Disp: 4 * half})
		}
		build.ADDQ(operand.U8(64), text)
	})
	leave()
}

func flatten() {
	build.TEXT("flattenAVX2", build.NOSPLIT, "func(bitPositions *[256][8]uint16, masks []uint64, positions []uint16) int")
	build.Pragma("noescape")
	table, masks, positions := pointer("bitPositions"), base("masks"), base("positions")
	offset, eight := broadcastByte(0).AsX(), broadcast(0x0008000800080008).AsX()
	count := build.GP64()
	build.XORQ(count, count)

	each(length("masks"), func(i reg.Register) {
		for part := range 8 {
			bits, listed := build.GP64(), build.XMM()
			build.MOVBQZX(mem{Base: masks, Index: i, Scale: 8, Disp: part}, bits)
			build.ADDQ(bits, bits) // a row of the table is 2×8 bytes
			build.VPADDW(mem{Base: table, Index: bits, Scale: 8}, offset, listed)
			build.VMOVDQU(listed, mem{Base: positions, Index: count, Scale: 2})
			build.POPCNTQ(bits, bits)
			build.ADDQ(bits, count)
			build.VPADDW(eight, offset, offset)
		}
	})
	build.Store(count, build.ReturnIndex(0))
	leave()
}

const keyBytes = 28

func hash() {
	build.TEXT("hashAVX2", build.NOSPLIT,
		"func(buckets *byte, lastBucket uint32, keyMasks *byte, text []byte, starts, ends []uint16, keys *byte, outcomes []uint32)")
	build.Pragma("noescape")
	buckets, masks, keys := pointer("buckets"), pointer("keyMasks"), pointer("keys")
	text, starts, ends, outcomes := base("text"), base("starts"), base("ends"), base("outcomes")
	lastBucket := build.Load(build.Param("lastBucket"), build.GP32())
	spaces, longest := broadcastByte(' '), build.GP64()
	build.MOVQ(operand.U32(keyBytes), longest)

	each(length("outcomes"), func(i reg.Register) {
		start, size, key := build.GP64(), build.GP64(), build.YMM()
		build.MOVWQZX(mem{Base: starts, Index: i, Scale: 2}, start)
		build.MOVWQZX(mem{Base: ends, Index: i, Scale: 2}, size)
		build.SUBQ(start, size)
		build.CMPQ(size, longest)
		build.CMOVQHI(longest, size)
		build.SHLQ(operand.U8(5), size)
		build.VPXOR(mem{Base: text, Index: start, Scale: 1}, spaces, key)
		build.VPAND(mem{Base: masks, Index: size, Scale: 1}, key, key)
		build.VMOVDQU(key, mem{Base: keys})
		build.ADDQ(operand.U8(32), keys)

		// Two AES rounds spread every byte of both halves over the whole hash.
		mixed, bucket := build.XMM(), build.GP64()
		build.VEXTRACTI128(operand.U8(1), key, mixed)
		build.VAESENC(mixed, key.AsX(), mixed)
		build.VAESENC(spaces.AsX(), mixed, mixed)
		build.VAESENC(spaces.AsX(), mixed, mixed)
		build.VMOVD(mixed, bucket.As32())
		build.ANDL(lastBucket, bucket.As32())
		build.MOVL(bucket.As32(), mem{Base: outcomes, Index: i, Scale: 4})
		build.SHLQ(operand.U8(6), bucket)
		build.PREFETCHT0(mem{Base: buckets, Index: bucket, Scale: 1})
	})
	leave()
}

func match() {
	build.TEXT("matchAVX2", build.NOSPLIT, "func(buckets, wholeKey, keys *byte, outcomes []uint32, misses []uint16) int")
	build.Pragma("noescape")
	buckets, keys, outcomes, misses := pointer("buckets"), pointer("keys"), base("outcomes"), base("misses")
	wholeKey, count := build.YMM(), build.GP64()
	build.VMOVDQU(mem{Base: pointer("wholeKey")}, wholeKey)
	build.XORQ(count, count)

	each(length("outcomes"), func(i reg.Register) {
		outcome := mem{Base: outcomes, Index: i, Scale: 4}
		bucket, found, key := build.GP64(), build.GP64(), build.YMM()
		build.MOVL(outcome, bucket.As32())
		build.SHLQ(operand.U8(6), bucket)
		build.MOVQ(operand.I32(-1), found) // no outcome is all ones
		build.VMOVDQU(mem{Base: keys}, key)
		build.ADDQ(operand.U8(32), keys)
		for way := range 2 {
			entry, difference := mem{Base: buckets, Index: bucket, Scale: 1, Disp: 32 * way}, build.YMM()
			build.VPXOR(entry, key, difference)
			build.VPTEST(wholeKey, difference)
			build.CMOVLEQ(entry.Offset(keyBytes), found.As32())
		}
		build.MOVW(i.(reg.GPVirtual).As16(), mem{Base: misses, Index: count, Scale: 2})
		build.CMPL(found.As32(), operand.I8(-1))
		build.CMOVLEQ(outcome, found.As32())
		build.SBBQ(operand.I8(-1), count) // adds 1 unless the comparison borrowed
		build.MOVL(found.As32(), outcome)
	})
	build.Store(count, build.ReturnIndex(0))
	leave()
}
