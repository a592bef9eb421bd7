package recur

// findBinsPlain finds the bins of the first n gaps, if they are dense ones. It has a vector twin.
func findBinsPlain(gaps *[stride]uint64, bins *[stride]uint8, n int) {
	for i, gap := range gaps[:n] {
		bins[i] = uint8(BinOf(gap))
	}
}
