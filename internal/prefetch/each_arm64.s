//go:build !purego

#include "textflag.h"

// func each(items unsafe.Pointer, n int, size uintptr)
TEXT ·each(SB), NOSPLIT, $0-24
	MOVD items+0(FP), R0
	MOVD n+8(FP), R1
	MOVD size+16(FP), R2

loop:
	MOVD (R0), R3
	PRFM (R3), PLDL1KEEP
	ADD  R2, R0
	SUBS $1, R1
	BNE  loop
	RET
