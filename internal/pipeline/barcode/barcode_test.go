package barcode

import (
	"slices"
	"testing"

	"wordburst/pipeline/track"
)

func TestLevels(t *testing.T) {
	pair := pairOf(track.Track{Positions: []uint64{1, 20, 41, 42, 43, 44, 45, 100}, Length: 100}, 10, 1)
	if want := (Code{2, 2, 0, 0, 8, 0, 0, 0, 0, 2}); !slices.Equal(pair.Real, want) {
		t.Errorf("got %v, want %v", pair.Real, want)
	}
}

func TestShufflingEvensOutABurst(t *testing.T) {
	burst := track.Track{Length: 1e6}
	for position := range uint64(10000) {
		burst.Positions = append(burst.Positions, position+1)
	}
	// A third of the full level, rounded up.
	if got := pairOf(burst, 5, 1).Shuffled; !slices.Equal(got, Code{3, 3, 3, 3, 3}) {
		t.Errorf("got %v", got)
	}
}
