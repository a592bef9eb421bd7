//go:build !amd64 || purego

package recur

func findBins(gaps *[stride]uint64, bins *[stride]uint8, n int) { findBinsPlain(gaps, bins, n) }

func pick(b *batch, ids []uint32, index, bits uint32) int { return pickPlain(b, ids, index, bits) }
