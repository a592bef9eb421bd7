//go:build !purego

package fit

import "wordburst/internal/vector"

//go:generate go run -C ../../scripts/asm . -out ../../pipeline/fit/vector_amd64.s -stubs ../../pipeline/fit/vector_amd64.go -pkg fit

func exp(xs []float64, less float64) {
	if vector.AVX2 {
		expAVX2(&expTerms, xs, less)
		xs = xs[len(xs)&^3:]
	}
	expPlain(xs, less)
}
