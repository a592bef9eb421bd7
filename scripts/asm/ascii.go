package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

// keepRange keeps in mask the bytes at a place that lie from lo to lo+span.
func keepRange(mask reg.Register, at mem, lo, span, scratch reg.Register) {
	build.VMOVDQU8_Z(at, mask, scratch)
	build.VPSUBB(lo, scratch, scratch)
	build.VPCMPUB(atMost, span, scratch, mask, mask)
}

// countPlaces emits the return of how many places narrow leaves in its masks.
func countPlaces(places reg.Register, narrow func(at mem, mask reg.Register)) {
	text, count := base("text"), build.GP64()
	build.XORL(count.As32(), count.As32())
	eachWindow(places, func(size reg.Register, halves [2]reg.Register) {
		for half, mask := range halves {
			narrow(mem{Base: text, Disp: 64 * half}, mask)
			passed := toScalar(mask)
			build.POPCNTQ(passed, passed)
			build.ADDQ(passed, count)
		}
		build.ADDQ(size, text)
	})
	result(count)
}

func countAVX512() {
	declare("countAVX512", "func(text []byte, lo, span byte) int")
	var vectors highVectors
	lo, span, scratch := vectors.parameter("lo"), vectors.parameter("span"), vectors.next()
	countPlaces(length("text"), func(at mem, mask reg.Register) { keepRange(mask, at, lo, span, scratch) })
}

func countPairsAVX512() {
	declare("countPairsAVX512", "func(text []byte, lo, span, nextLo, nextSpan byte) int")
	build.Doc("countPairsAVX512 needs a text that is not empty.")
	var vectors highVectors
	lo, span, scratch := vectors.parameter("lo"), vectors.parameter("span"), vectors.next()
	nextLo, nextSpan, pairs := vectors.parameter("nextLo"), vectors.parameter("nextSpan"), length("text")
	build.DECQ(pairs)
	countPlaces(pairs, func(at mem, mask reg.Register) {
		next := build.K()
		build.KMOVQ(mask, next)
		keepRange(mask, at, lo, span, scratch)
		keepRange(next, at.Offset(1), nextLo, nextSpan, scratch)
		build.KANDQ(next, mask, mask)
	})
}

func lowerAVX512() {
	declare("lowerAVX512", "func(dst, text []byte)")
	build.Doc("lowerAVX512 writes whole windows of 128 bytes.")
	var vectors highVectors
	dst, text := base("dst"), base("text")
	lo, span, shift, bytes := vectors.constant('A'), vectors.constant('Z'-'A'), vectors.constant('a'-'A'), vectors.next()
	eachWindow(length("text"), func(size reg.Register, halves [2]reg.Register) {
		for half, mask := range halves {
			keepRange(mask, mem{Base: text, Disp: 64 * half}, lo, span, bytes)
			build.VPADDB(lo, bytes, bytes)
			build.VPADDB(shift, bytes, mask, bytes)
			build.VMOVDQU64(bytes, mem{Base: dst, Disp: 64 * half})
		}
		build.ADDQ(size, text)
		build.ADDQ(size, dst)
	})
	build.RET()
}
