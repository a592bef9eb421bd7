package concordance

// Missing is the index of a counted word that was not written.
const Missing = -1

// Align returns where some of the counted words stand among all that were written, of which
// repeats and code were left out. The indexes ascend, and are all of one word.
func Align(counted, written []uint32, indexes []int) []int {
	word, aligned := counted[indexes[0]], make([]int, 0, len(indexes))
	uses, candidates := indexesOf(counted, word), indexesOf(written, word)
	for i, use := range uses {
		at := Missing
		if len(candidates) > 0 {
			spare := max(0, len(candidates)-len(uses[i:])) // the later uses need the others
			best := likeliest(counted, use, written, candidates[:spare+1])
			at, candidates = candidates[best], candidates[best+1:]
		}
		if len(aligned) < len(indexes) && use == indexes[len(aligned)] {
			aligned = append(aligned, at)
		}
	}
	return aligned
}

func indexesOf(ids []uint32, word uint32) (indexes []int) {
	for i, id := range ids {
		if id == word {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// likeliest returns the first of the candidates whose neighbours are most like those of the use.
func likeliest(counted []uint32, use int, written []uint32, candidates []int) (best int) {
	const reach = 8
	agreement := func(at, step int) (n int) {
		for i, j := use+step, at+step; n < reach && min(i, j) >= 0 && i < len(counted) && j < len(written) && counted[i] == written[j]; i, j = i+step, j+step {
			n++
		}
		return n
	}
	most := -1
	for i := 0; i < len(candidates) && most < 2*reach; i++ {
		if n := agreement(candidates[i], -1) + agreement(candidates[i], 1); n > most {
			best, most = i, n
		}
	}
	return best
}
