package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// expAVX2 rounds each step as its twin does, so it fuses no multiplication with an addition.
func expAVX2() {
	declare("expAVX2", "func(terms *[16]float64, xs []float64, less float64)")
	build.Doc("expAVX2 takes values four at a time, and leaves the rest to expPlain.")
	terms, xs, fours := load("terms"), base("xs"), length("xs")
	build.SHRQ(operand.U8(2), fours)
	spread := func(from mem) reg.Register {
		vector := build.YMM()
		build.VBROADCASTSD(from, vector)
		return vector
	}
	term := func(i int) reg.Register { return spread(mem{Base: terms, Disp: 8 * i}) }
	least, most, log2E, rounder, ln2, less := term(0), term(1), term(2), term(3), term(4), spread(address("less"))

	each(fours, func(reg.Register) {
		x, rounded, scale := build.YMM(), build.YMM(), build.YMM()
		build.VMAXPD(mem{Base: xs}, least, x) // in this order, NaN stays
		build.VMINPD(x, most, x)
		build.VMULPD(log2E, x, rounded)
		build.VADDPD(rounder, rounded, rounded)
		build.VPSLLQ(operand.U8(52), rounded, scale)
		build.VSUBPD(rounder, rounded, rounded)
		build.VMULPD(ln2, rounded, rounded)
		build.VSUBPD(rounded, x, x)
		series := term(5)
		for i := 6; i < 16; i++ {
			build.VMULPD(x, series, series)
			build.VADDPD(term(i), series, series)
		}
		build.VMULPD(x, series, series)
		build.VMULPD(scale, series, series)
		build.VSUBPD(less, scale, scale)
		build.VADDPD(scale, series, series)
		build.VMOVUPD(series, mem{Base: xs})
		build.ADDQ(operand.U8(32), xs)
	})
	leave()
}
