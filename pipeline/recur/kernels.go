package recur

// These loops have vector twins.

// pickPlain lists the ids whose low bits are index, less those bits, and counts them.
func pickPlain(b *batch, ids []uint32, index, bits uint32) int {
	n := uint32(0)
	for offset, id := range ids {
		b.words[n%stride], b.offsets[n%stride] = id>>(bits&31), uint8(offset)
		n += (id&(1<<(bits&31)-1) ^ index - 1) >> 31 // if it is ours, without a branch
	}
	return int(n)
}

// findBinsPlain finds the bins of the first n gaps, if they are dense ones.
func findBinsPlain(gaps *[stride]uint64, bins *[stride]uint8, n int) {
	for i, gap := range gaps[:n] {
		bins[i] = uint8(BinOf(gap))
	}
}
