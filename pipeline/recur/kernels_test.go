package recur

import (
	"math/rand/v2"
	"slices"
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

func TestPickKeepsAShardsOwnWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		bits := 1 + random.Uint32N(3)
		index, ids := random.Uint32N(1<<bits), make([]uint32, stride)
		var words []uint32
		var offsets []uint8
		for i := range ids {
			ids[i] = random.Uint32()
			if ids[i]%(1<<bits) == index {
				words, offsets = append(words, ids[i]/(1<<bits)), append(offsets, uint8(i))
			}
		}
		var b batch
		if n := pick(&b, ids, index, bits); !slices.Equal(b.words[:n], words) || !slices.Equal(b.offsets[:n], offsets) {
			t.Fatalf("of %v, shard %d picked %v at %v", ids, index, b.words[:n], b.offsets[:n])
		}
	}
}
