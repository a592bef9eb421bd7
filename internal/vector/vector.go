// Package vector says which of the assembly routines the processor can run.
// GODEBUG=cpu.avx2=off turns them all off, and cpu.avx512bw=off the wide ones.
package vector

import "golang.org/x/sys/cpu"

var (
	// AVX2 includes the lesser extensions that its routines use.
	AVX2 = cpu.X86.HasAVX2 && cpu.X86.HasAES && cpu.X86.HasPOPCNT && cpu.X86.HasBMI1
	// AVX512 is that of Ice Lake and Zen 4, which can load part of a vector and compress bytes.
	AVX512 = AVX2 && cpu.X86.HasBMI2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VBMI2
)
