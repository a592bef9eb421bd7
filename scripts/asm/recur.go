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
