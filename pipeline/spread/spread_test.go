package spread

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"wordburst/pipeline/track"
)

func TestARenewalProcessOfBetaOneIsPoisson(t *testing.T) {
	for _, mean := range []float64{0.2, 3, 60} {
		for uses, got := range renewalCounts(1, mean, 120) {
			if want := (distuv.Poisson{Lambda: mean}).Prob(float64(uses)); !(math.Abs(got-want) < 2e-4) {
				t.Errorf("mean %v, %d uses: got %v, want %v", mean, uses, got, want)
			}
		}
	}
}

// scripts/oracle writes the file.
func TestRenewalCountsAgreeWithNumpysSimulation(t *testing.T) {
	text, err := os.ReadFile("testdata/renewal.tsv")
	if err != nil {
		t.Fatal(err)
	}
	counts := renewalCounts(0.5, 3, 20)
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		var uses int
		var want float64
		if _, err := fmt.Sscan(line, &uses, &want); err != nil || !(math.Abs(counts[uses]-want) < 1e-3) {
			t.Errorf("%d uses: got %v, want %v; error %v", uses, counts[uses], want, err)
		}
	}
}

func TestCorrelationSpansItsBlocks(t *testing.T) {
	random, positions := rand.New(rand.NewPCG(1, 2)), []uint64{1 << 40}
	var gaps []float64
	for i := range 5000 {
		gap := 1 + random.Uint64N(uint64(10+i%7*30))
		gaps, positions = append(gaps, float64(gap)), append(positions, positions[i]+gap)
	}
	for _, lag := range Correlation(positions) {
		if want := stat.Correlation(gaps[:len(gaps)-lag.P], gaps[lag.P:], nil); !(math.Abs(lag.C-want) < 1e-12) {
			t.Errorf("lag %d: got %v, want %v", lag.P, lag.C, want)
		}
	}
}

func TestEvenDistancesBeyond32Bits(t *testing.T) {
	const gap = 1e10
	got := DistancesOf(track.Track{Positions: []uint64{7, 7 + gap, 7 + 2*gap}, Length: 3 * gap})
	if got.ARF != 3 || math.Abs(got.ALD-10) > 1e-12 || math.Abs(got.AWT-(1+gap)/2) > 1e-3 {
		t.Errorf("got %+v", got)
	}
}

func TestPostsWithoutAnAuthorCountForNobody(t *testing.T) {
	got := AuthorshipOf([]track.Share{{Part: 0, Uses: 1}, {Part: 1, Uses: 7}, {Part: 2, Uses: 2}}, 1)
	if want := (Authorship{2, 0.2}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
