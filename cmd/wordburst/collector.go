package main

import (
	"os"
	"runtime/debug"

	"wordburst/pipeline/run"
)

// The garbage collector is paced here alone. GOGC and GOMEMLIMIT, if set, win.

// growth is how far, in per cent, the heap may grow between collections.
var growth = map[run.Phase]int{
	run.ReadingPosts: 300, // nearly all of it stays live to the end
	run.ReadingText:  25,  // its tables hold no pointers, so a collection costs little
	run.Watching:     50,  // it runs for months, and holds few pointers to trace
	run.Recounting:   50,  // each further pass leaves large tables behind
}

func pace(phase run.Phase) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(growth[phase])
	}
}

func limitHeap(limit int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit)
	}
}
