//go:build !amd64 || purego

package fit

func exp(xs []float64, less float64) { expPlain(xs, less) }
