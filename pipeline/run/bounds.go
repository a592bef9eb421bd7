package run

import (
	"wordburst/internal/live/lane"
	"wordburst/pipeline"
)

const (
	watchBytes  = 64 << 20 // what a watch takes under any bounds
	windowShare = 4        // a window's vocabulary is so many times smaller, as it is kept for each step
)

// boundLane gives a new lane, one of so many that a process may come to hold, the bounds that were not given.
// Their defaults suit [pipeline.DefaultMemory], and grow and shrink with --memory.
func (t *task) boundLane(settings *lane.Settings, lanes int) {
	memory := int64(t.Memory)
	if memory == 0 { // the default is a plan and no limit, so lanes need not share it
		memory, lanes = pipeline.DefaultMemory, 1
	}
	share := float64(memory-watchBytes) / float64(lanes) / (pipeline.DefaultMemory - watchBytes)
	vocabulary := t.Vocabulary
	if settings.Window > 0 {
		vocabulary /= windowShare
	}
	const least = 1000
	scale := func(usual int) int { return max(int(share*float64(usual)), least) }
	t.takeBounds(settings, lane.Settings{OpenWords: scale(t.OpenWords), Remember: scale(t.Remember), Vocabulary: scale(vocabulary)})
}

// takeBounds copies those that were not given.
func (t *task) takeBounds(to *lane.Settings, from lane.Settings) {
	if t.Given["OpenWords"] == 0 {
		to.OpenWords = from.OpenWords
	}
	if t.Given["Remember"] == 0 {
		to.Remember = from.Remember
	}
	if t.Given["Vocabulary"] == 0 {
		to.Vocabulary = from.Vocabulary
	}
}
