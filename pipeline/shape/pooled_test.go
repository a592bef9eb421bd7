package shape

import (
	"math"
	"testing"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
)

func TestPooled(t *testing.T) {
	// Four gaps of 1, and one each of 2, 3, 4 and 5.
	gaps := recur.Histogram{{Index: 0, Count: 4}, {Index: 1, Count: 1}, {Index: 2, Count: 1}, {Index: 3, Count: 1}, {Index: 4, Count: 1}}
	var w Word
	w.Set(&fit.Row{Word: &recur.Word{Gaps: gaps}}, fit.Default)
	// In the second pool, 4, 3, 2 and 1 gaps are at risk.
	got, want := w.Pooled(), []Pool{{1, 0.5, 0.5}, {math.Sqrt(2 * 5), 0.125, 1 / 2.5}}
	if len(got) != 2 || got[0] != want[0] || got[1] != want[1] {
		t.Errorf("got %v, want %v", got, want)
	}
}
