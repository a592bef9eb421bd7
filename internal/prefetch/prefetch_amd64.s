//go:build !purego

#include "textflag.h"

// func each(items unsafe.Pointer, n int, size uintptr)
TEXT ·each(SB), NOSPLIT, $0-24
	MOVQ items+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ size+16(FP), DX

loop:
	MOVQ       (SI), AX
	PREFETCHT0 (AX)
	ADDQ       DX, SI
	DECQ       CX
	JNZ        loop
	RET

// func at(items unsafe.Pointer, size uintptr, indexes *uint32, n int)
TEXT ·at(SB), NOSPLIT, $0-32
	MOVQ items+0(FP), DI
	MOVQ size+8(FP), DX
	MOVQ indexes+16(FP), SI
	MOVQ n+24(FP), CX
	LEAQ (SI)(CX*4), SI
	NEGQ CX

loop:
	MOVL       (SI)(CX*4), AX
	IMULQ      DX, AX
	PREFETCHT0 (DI)(AX*1)
	INCQ       CX
	JNZ        loop
	RET

// func within(arrays unsafe.Pointer, indexes *uint8, n int)
TEXT ·within(SB), NOSPLIT, $0-24
	MOVQ arrays+0(FP), DI
	MOVQ indexes+8(FP), SI
	MOVQ n+16(FP), DX
	XORL CX, CX

loop:
	MOVQ       (DI)(CX*8), AX
	MOVBQZX    (SI)(CX*1), BX
	PREFETCHT0 (AX)(BX*2)
	INCQ       CX
	CMPQ       CX, DX
	JLT        loop
	RET
