package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Predicates of AVX-512's comparisons.
const below, atMost = operand.U8(1), operand.U8(2)

type mem = operand.Mem

// declare starts a routine that keeps none of the pointers it is given.
func declare(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func load(name string) reg.Register   { return build.Load(build.Param(name), build.GP64()) }
func base(name string) reg.Register   { return build.Load(build.Param(name).Base(), build.GP64()) }
func length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

func address(name string) mem {
	param, _ := build.Param(name).Resolve()
	return param.Addr
}

func broadcast(value uint64) reg.VecVirtual {
	scalar, vector := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(value), scalar)
	build.VMOVQ(scalar, vector.AsX())
	build.VPBROADCASTQ(vector.AsX(), vector)
	return vector
}

func broadcastByte(b byte) reg.VecVirtual { return broadcast(uint64(b) * 0x0101010101010101) }

func storeMask(vector reg.Register, to mem) {
	mask := build.GP32()
	build.VPMOVMSKB(vector, mask)
	build.MOVL(mask, to)
}

// each emits a loop over i from 0 up to n. A function may have one.
func each(n reg.Register, body func(i reg.Register)) {
	i := build.GP64()
	build.XORQ(i, i)
	build.JMP(operand.LabelRef("test"))
	build.Label("loop")
	body(i)
	build.INCQ(i)
	build.Label("test")
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("loop"))
}

func leave() {
	build.VZEROUPPER()
	build.RET()
}
