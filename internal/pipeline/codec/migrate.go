package codec

import (
	"wordburst/pipeline/recur"
	"wordburst/pipeline/shape"
)

// Version 1 did not keep ρ, the correlation of successive gaps' bins. It kept memory, that of
// the gaps themselves, which a few long gaps hold down. This line is a little above the best fit
// of ρ to it on four archives and a novel, so that their halves agree as often as the intervals promise.
const rhoAtNoMemory, rhoPerMemory = 0.18, 0.75

// migrate gives a word of version 1 the sums that it lacks.
func migrate(s *recur.Summary, w *recur.Word) {
	gaps := w.Gaps.Total()
	if gaps == 0 {
		return
	}
	memory := 0.0
	if s.Settings.Collation == recur.IntraThread { // it kept nothing of their order
		w.FirstGap, w.LastGap = w.Sum/gaps, w.Sum/gaps
	} else if m := shape.MomentsOf(s, w).Memory; m >= -1 && m <= 1 {
		memory = m
	}
	w.AssumeBinCorrelation(min(1, rhoAtNoMemory+rhoPerMemory*memory))
}
