// Package fdr corrects many tests for the false discovery rate.
package fdr

import "slices"

// Correct sets the q-values of Benjamini and Hochberg (1995). byP holds the surest of so many
// tests, in order, and values points out the p and q of one.
func Correct[Test any](byP []Test, tests int, values func(*Test) (p float64, q *float64)) {
	least := 1.0
	for i := range slices.Backward(byP) {
		p, q := values(&byP[i])
		least = min(least, p*float64(tests)/float64(i+1))
		*q = least
	}
}
