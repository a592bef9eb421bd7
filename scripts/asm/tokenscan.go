package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func classifyAVX2() {
	declare("classifyAVX2", "func(separators *[16]byte, text []byte, inside, han []uint64)")
	text, inside, han := base("text"), base("inside"), base("han")
	byLowNibble := build.YMM()
	build.VBROADCASTI128(mem{Base: load("separators")}, byLowNibble)
	byHighNibble := broadcast(0x8040201008040201) // indexed by 0 to 7 only
	seven, zero := broadcastByte(7), broadcastByte(0)
	// Adding 0x9C takes 0xE4 to 0xE9 to the six least signed bytes.
	leadShift, leadEnd, continuationEnd := broadcastByte(0x9C), broadcastByte(0x86), broadcastByte(0xC0)
	stopLead, stopSecondEnd, stopThirdEnd := broadcastByte(0xE3), broadcastByte(0x81), broadcastByte(0x83)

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

			stop := build.YMM() // E3 80 80 to E3 80 82
			build.VPCMPEQB(stopLead, bytes, stop)
			for ahead, end := range []reg.Register{stopSecondEnd, stopThirdEnd} {
				build.VPCMPGTB(mem{Base: text, Disp: 32*half + ahead + 1}, end, high)
				build.VPAND(high, stop, stop)
			}
			build.VPADDB(leadShift, bytes, bytes)
			build.VPCMPGTB(bytes, leadEnd, bytes)
			for ahead := 1; ahead <= 2; ahead++ {
				build.VPCMPGTB(mem{Base: text, Disp: 32*half + ahead}, continuationEnd, high)
				build.VPAND(high, bytes, bytes)
			}
			build.VPOR(stop, bytes, bytes)
			storeMask(bytes, mem{Base: han, Index: i, Scale: 8, Disp: 4 * half})
		}
		build.ADDQ(operand.U8(64), text)
	})
	leave()
}

func flattenAVX2() {
	declare("flattenAVX2", "func(bitPositions *[256][8]uint16, masks []uint64, positions []uint16) int")
	table, masks, positions := load("bitPositions"), base("masks"), base("positions")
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

func flattenAVX512() {
	declare("flattenAVX512", "func(places *[64]byte, masks []uint64, positions []uint16) int")
	masks, positions := base("masks"), base("positions")
	places, offset, step, count := build.ZMM(), build.ZMM(), build.ZMM(), build.GP64()
	build.VMOVDQU64(mem{Base: load("places")}, places)
	build.VPBROADCASTQ(broadcast(0x0040004000400040).AsX(), step)
	build.VPXORQ(offset, offset, offset)
	build.XORQ(count, count)

	each(length("masks"), func(i reg.Register) {
		mask, set, listed, half := build.GP64(), build.K(), build.ZMM(), build.ZMM()
		build.MOVQ(mem{Base: masks, Index: i, Scale: 8}, mask)
		build.KMOVQ(mask, set)
		build.VPCOMPRESSB_Z(places, set, listed)
		for _, at := range []int{0, 64} {
			build.VPMOVZXBW(listed.AsY(), half)
			build.VPADDW(offset, half, half)
			build.VMOVDQU64(half, mem{Base: positions, Index: count, Scale: 2, Disp: at})
			if at == 0 {
				build.VEXTRACTI64X4(operand.U8(1), listed, listed.AsY())
			}
		}
		build.POPCNTQ(mask, mask)
		build.ADDQ(mask, count)
		build.VPADDW(step, offset, offset)
	})
	build.Store(count, build.ReturnIndex(0))
	leave()
}
