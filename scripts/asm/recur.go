package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func binsAVX512() {
	declare("binsAVX512", "func(tables *[3][16]uint64, gaps *[256]uint64, bins *[256]uint8, eights int)")
	tables, gaps, bins := load("tables"), load("gaps"), load("bins")
	var halves [6]reg.VecVirtual
	for i := range halves {
		halves[i] = build.ZMM()
		build.VMOVDQU64(mem{Base: tables, Disp: 64 * i}, halves[i])
	}
	// lookUp replaces the last four bits of each lane by their entry in a table.
	lookUp := func(table int, lanes reg.Register) { build.VPERMI2Q(halves[2*table+1], halves[2*table], lanes) }
	sixteen, ones := build.ZMM(), build.ZMM()
	build.VPBROADCASTQ(broadcast(16).AsX(), sixteen)
	build.VPBROADCASTQ(broadcast(1).AsX(), ones)

	each(load("eights"), func(i reg.Register) {
		gap, float, bin, edge, octave, mask := build.ZMM(), build.ZMM(), build.ZMM(), build.ZMM(), build.ZMM(), build.K()
		build.VMOVDQU64(mem{Base: gaps}, gap)
		build.VCVTUQQ2PD(gap, float)
		build.VPSRLQ(operand.U8(48), float, bin)
		build.VPSRLQ(operand.U8(48), float, edge)
		lookUp(0, edge)
		lookUp(1, bin)
		build.VPSRLQ(operand.U8(52), float, octave)
		build.VPSLLQ(operand.U8(3), octave, octave)
		build.VPADDQ(octave, bin, bin)
		build.VPSLLQ(operand.U8(12), float, float)
		build.VPCMPUQ(atMost, edge, float, mask)
		build.VPSUBQ(ones, bin, mask, bin)
		build.VPCMPUQ(below, sixteen, gap, mask)
		lookUp(2, gap)
		build.VMOVDQA64(gap, mask, bin)
		build.VPMOVQB(bin, bin.AsX())
		build.VMOVQ(bin.AsX(), mem{Base: bins, Index: i, Scale: 8})
		build.ADDQ(operand.U8(64), gaps)
	})
	leave()
}

func pickAVX512() {
	declare("pickAVX512", "func(ids *[256]uint32, index, bits uint32, words *[256]uint32, offsets, places *[256]uint8) int")
	ids, words, offsets, places := load("ids"), load("words"), load("offsets"), load("places")
	index, shift, n, sixteens := build.ZMM(), build.ZMM(), build.GP64(), build.GP64()
	build.VPBROADCASTD(build.Load(build.Param("index"), build.GP32()), index)
	build.VPBROADCASTD(build.Load(build.Param("bits"), build.GP32()), shift)
	build.XORQ(n, n)
	build.MOVQ(operand.U32(16), sixteens)

	each(sixteens, func(reg.Register) {
		id, word, listed, ours, count := build.ZMM(), build.ZMM(), build.XMM(), build.K(), build.GP64()
		build.VMOVDQU32(mem{Base: ids}, id)
		build.VPSRLVD(shift, id, word)
		build.VPXORD(index, id, id)
		back := build.ZMM()
		build.VPSLLVD(shift, word, back)
		build.VPCMPEQD(back, id, ours)
		build.VPCOMPRESSD_Z(word, ours, word)
		build.VMOVDQU32(word, mem{Base: words, Index: n, Scale: 4})
		build.VMOVDQU(mem{Base: places}, listed)
		build.VPCOMPRESSB_Z(listed, ours, listed)
		build.VMOVDQU(listed, mem{Base: offsets, Index: n, Scale: 1})
		build.KMOVQ(ours, count)
		build.POPCNTQ(count, count)
		build.ADDQ(count, n)
		build.ADDQ(operand.U8(64), ids)
		build.ADDQ(operand.U8(16), places)
	})
	build.Store(n, build.ReturnIndex(0))
	leave()
}
