package recur

import (
	"testing"
)

func TestFindBinsPutsGapsBesideEachEdgeInTheirBins(t *testing.T) {
	for bin, edge := range Edges[:len(denseBins{})] {
		gaps := [stride]uint64{edge, 1}
		if bin > 0 {
			gaps[1] = Edges[bin-1] + 1
		}
		var bins [stride]uint8
		findBins(&gaps, &bins, 2)
		if int(bins[0]) != bin || int(bins[1]) != bin {
			t.Errorf("%v fall in %v, not in %d", gaps[:2], bins[:2], bin)
		}
	}
}
