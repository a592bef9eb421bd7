package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func pairAVX2() {
	declare("pairAVX2", "func(firsts, lasts *byte, places int, first, last byte) int")
	build.Doc("pairAVX2 returns the least i below places, of which there are 32 or more, with firsts[i] == first and lasts[i] == last, or -1.")
	firsts, lasts := load("firsts"), load("lasts")
	final, i, mask := load("places"), build.GP64(), build.GP64()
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

func pairAVX512() {
	declare("pairAVX512", "func(firsts, lasts *byte, places int, first, last byte) int")
	build.Doc("pairAVX512 is pairAVX2 for any number of places.")
	var vectors highVectors
	firsts, lasts, first, last := load("firsts"), load("lasts"), vectors.parameter("first"), vectors.parameter("last")
	findFirst(load("places"), func(at mem, mask reg.Register) {
		build.VPCMPEQB(offsetFrom(firsts, at), first, mask, mask)
		build.VPCMPEQB(offsetFrom(lasts, at), last, mask, mask)
	})
}

func byteAVX512() {
	declare("byteAVX512", "func(data []byte, b byte) int")
	data, b := base("data"), new(highVectors).parameter("b")
	findFirst(length("data"), func(at mem, mask reg.Register) { build.VPCMPEQB(offsetFrom(data, at), b, mask, mask) })
}

func offsetFrom(start reg.Register, at mem) mem {
	at.Base = start
	return at
}

// findFirst emits the return of the first place that narrow leaves in its mask, or -1.
func findFirst(places reg.Register, narrow func(at mem, mask reg.Register)) {
	i := build.GP64()
	var found [2]reg.Register
	build.XORL(i.As32(), i.As32())
	eachWindow(places, func(size reg.Register, halves [2]reg.Register) {
		for half, mask := range halves {
			narrow(mem{Index: i, Scale: 1, Disp: 64 * half}, mask)
		}
		found = halves
		build.KORTESTQ(found[0], found[1])
		build.JNZ(operand.LabelRef("found"))
		build.ADDQ(size, i)
	})
	build.MOVQ(operand.I32(-1), i)
	result(i)

	build.Label("found")
	low, high := toScalar(found[0]), toScalar(found[1])
	build.TZCNTQ(high, high)
	build.ADDQ(operand.U8(64), high)
	build.TZCNTQ(low, low)
	build.CMOVQCS(high, low)
	build.ADDQ(low, i)
	result(i)
}

func lastByteAVX512() {
	declare("lastByteAVX512", "func(data []byte, b byte) int")
	data, left, b, i := base("data"), length("data"), new(highVectors).parameter("b"), build.GP64()
	var found [2]reg.Register
	eachWindow(left, func(size reg.Register, halves [2]reg.Register) {
		build.MOVQ(left, i)
		build.SUBQ(size, i)
		for half, mask := range halves {
			build.VPCMPEQB(mem{Base: data, Index: i, Scale: 1, Disp: 64 * half}, b, mask, mask)
		}
		found = halves
		build.KORTESTQ(found[0], found[1])
		build.JNZ(operand.LabelRef("found"))
	})
	build.MOVQ(operand.I32(-1), i)
	result(i)

	build.Label("found")
	low, high := toScalar(found[0]), toScalar(found[1])
	build.LZCNTQ(low, low)
	build.ADDQ(operand.U8(64), low)
	build.LZCNTQ(high, high)
	build.CMOVQCS(low, high)
	build.ADDQ(operand.U8(windowBytes-1), i)
	build.SUBQ(high, i)
	result(i)
}
