//go:build !amd64 || purego

package recur

func findBins(gaps *[stride]uint64, bins *[stride]uint8, n int) { findBinsPlain(gaps, bins, n) }
