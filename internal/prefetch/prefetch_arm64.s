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

// func at(items unsafe.Pointer, size uintptr, indexes *uint32, n int)
TEXT ·at(SB), NOSPLIT, $0-32
	MOVD items+0(FP), R0
	MOVD size+8(FP), R1
	MOVD indexes+16(FP), R2
	MOVD n+24(FP), R3

loop:
	MOVWU.P 4(R2), R4
	MADD    R4, R0, R1, R4
	PRFM    (R4), PLDL1KEEP
	SUBS    $1, R3
	BNE     loop
	RET

// func within(arrays unsafe.Pointer, indexes *uint8, n int)
TEXT ·within(SB), NOSPLIT, $0-24
	MOVD arrays+0(FP), R0
	MOVD indexes+8(FP), R1
	MOVD n+16(FP), R2

loop:
	MOVD.P  8(R0), R3
	MOVBU.P 1(R1), R4
	ADD     R4<<1, R3
	PRFM    (R3), PLDL1KEEP
	SUBS    $1, R2
	BNE     loop
	RET
