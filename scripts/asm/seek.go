package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func pair() {
	build.TEXT("pairAVX2", build.NOSPLIT, "func(firsts, lasts *byte, places int, first, last byte) int")
	build.Doc("pairAVX2 returns the least i below places, of which there are 32 or more, with firsts[i] == first and lasts[i] == last, or -1.")
	build.Pragma("noescape")
	firsts, lasts := pointer("firsts"), pointer("lasts")
	final, i, mask := build.Load(build.Param("places"), build.GP64()), build.GP64(), build.GP64()
	first, last, a, b := build.YMM(), build.YMM(), build.YMM(), build.YMM()
	build.VPBROADCASTB(address("first"), first)
	build.VPBROADCASTB(address("last"), last)
	build.SUBQ(operand.U8(32), final)
	build.XORQ(i, i)
	test := func() {
		build.VPCMPEQB(mem{Base: firsts, Index: i, Scale: 1}, first, a)
		build.VPCMPEQB(mem{Base: lasts, Index: i, Scale: 1}, last, b)
		build.VPAND(a, b, a)
		build.VPMOVMSKB(a, mask.As32())
		build.TESTL(mask.As32(), mask.As32())
		build.JNZ(operand.LabelRef("found"))
	}

	build.Label("loop")
	test()
	build.ADDQ(operand.U8(32), i)
	build.CMPQ(i, final)
	build.JLT(operand.LabelRef("loop"))
	build.MOVQ(final, i) // the last 32 overlap those before
	test()
	build.MOVQ(operand.I32(-1), i)
	build.Store(i, build.ReturnIndex(0))
	leave()

	build.Label("found")
	build.TZCNTL(mask.As32(), mask.As32())
	build.ADDQ(mask, i)
	build.Store(i, build.ReturnIndex(0))
	leave()
}
