package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A window holds most lines of text whole, so the loop over windows seldom mispredicts.
const windowBytes = 128

// highVectors hands out the registers from Z16 on, which need no VZEROUPPER afterwards.
type highVectors struct{ used int }

func (h *highVectors) next() reg.VecPhysical {
	h.used++
	return []reg.VecPhysical{reg.Z16, reg.Z17, reg.Z18, reg.Z19, reg.Z20, reg.Z21}[h.used-1]
}

func (h *highVectors) parameter(name string) reg.VecPhysical {
	vector := h.next()
	build.VPBROADCASTB(address(name), vector)
	return vector
}

func (h *highVectors) constant(b byte) reg.VecPhysical {
	scalar, vector := build.GP32(), h.next()
	build.MOVL(operand.U32(b), scalar)
	build.VPBROADCASTB(scalar, vector)
	return vector
}

// eachWindow emits a loop that counts down the bytes left. The body gets the size
// of a window and, for each half, the mask of the bytes that may be touched.
func eachWindow(left reg.Register, body func(size reg.Register, halves [2]reg.Register)) {
	size, rest, zero, mask := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	halves := [2]reg.Register{build.K(), build.K()}
	build.Label("window")
	build.MOVL(operand.U32(windowBytes), size.As32())
	build.CMPQ(left, size)
	build.CMOVQLT(left, size)
	build.XORL(zero.As32(), zero.As32())
	build.MOVQ(size, rest)
	build.SUBQ(operand.U8(64), rest)
	build.CMOVQLT(zero, rest)
	build.NOTQ(zero)
	for half, n := range []reg.Register{size, rest} {
		build.BZHIQ(n, zero, mask)
		build.KMOVQ(mask, halves[half])
	}
	body(size, halves)
	build.SUBQ(size, left)
	build.JGT(operand.LabelRef("window"))
}

func toScalar(mask reg.Register) reg.GPVirtual {
	scalar := build.GP64()
	build.KMOVQ(mask, scalar)
	return scalar
}

func result(value reg.Register) {
	build.Store(value, build.ReturnIndex(0))
	build.RET()
}
