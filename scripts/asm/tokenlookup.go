package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const keyBytes = 28

func hashAVX2() {
	declare("hashAVX2",
		"func(buckets *byte, lastBucket uint32, keyMasks *byte, text []byte, starts, ends []uint16, keys *byte, outcomes []uint32)")
	buckets, masks, keys := load("buckets"), load("keyMasks"), load("keys")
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

func matchAVX2() {
	declare("matchAVX2", "func(buckets, wholeKey, keys *byte, outcomes []uint32, misses []uint16) int")
	buckets, keys, outcomes, misses := load("buckets"), load("keys"), base("outcomes"), base("misses")
	wholeKey, count := build.YMM(), build.GP64()
	build.VMOVDQU(mem{Base: load("wholeKey")}, wholeKey)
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

func compactAVX2() {
	declare("compactAVX2", "func(bitPositions *[256][8]uint16, ids, outcomes []uint32) (written, taken int)")
	build.Doc("compactAVX2 takes outcomes eight at a time, and leaves the rest to compactPlain.")
	table, ids, outcomes, eights := load("bitPositions"), base("ids"), base("outcomes"), length("outcomes")
	zero, minusOne, written, taken := broadcastByte(0), broadcastByte(0xFF), build.GP64(), build.GP64()
	build.XORQ(written, written)
	build.XORQ(taken, taken)
	build.SHRQ(operand.U8(3), eights)

	each(eights, func(reg.Register) {
		values, order, words := build.YMM(), build.YMM(), build.GP64()
		build.VMOVDQU(mem{Base: outcomes, Index: taken, Scale: 4}, values)
		build.VTESTPS(values, values) // the flag is the sign bit
		build.JNZ(operand.LabelRef("done"))
		build.VPCMPGTD(zero, values, order)
		build.VMOVMSKPS(order, words.As32())
		build.ADDQ(words, words) // a row of the table is 2×8 bytes
		build.VPMOVZXWD(mem{Base: table, Index: words, Scale: 8}, order)
		build.VPERMD(values, order, values)
		build.VPADDD(minusOne, values, values)
		build.VMOVDQU(values, mem{Base: ids, Index: written, Scale: 4})
		build.POPCNTQ(words, words)
		build.ADDQ(words, written)
		build.ADDQ(operand.U8(8), taken)
	})
	build.Label("done")
	build.Store(written, build.Return("written"))
	build.Store(taken, build.Return("taken"))
	leave()
}
