//go:build !purego

package recur

import (
	"math/bits"

	"wordburst/internal/vector"
)

//go:generate go run -C ../../scripts/asm . -out ../../pipeline/recur/vector_amd64.s -stubs ../../pipeline/recur/vector_amd64.go -pkg recur

// binTables fit in registers. From 16 on, every octave has the same eight edges,
// so one octave's cells serve for all.
var binTables = func() (tables [3][16]uint64) {
	const octave, biased = 52, 1023 + 52 // its integers are a float's fractions
	for i := range 16 {
		c := cells[(biased*16+i)%len(cells)]
		tables[0][i] = c.edge<<12 | -uint64(bits.Len64(c.edge)-octave-1) // the next octave's edge is beyond all
		tables[1][i] = c.bin + 1 - 8*biased
		tables[2][i] = uint64(BinOf(uint64(max(i, 1))))
	}
	return tables
}()

func findBins(gaps *[stride]uint64, bins *[stride]uint8, n int) {
	if vector.AVX512 {
		binsAVX512(&binTables, gaps, bins, (n+7)/8)
	} else {
		findBinsPlain(gaps, bins, n)
	}
}
