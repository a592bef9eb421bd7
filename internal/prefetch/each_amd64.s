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
