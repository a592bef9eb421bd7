package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"wordburst/pipeline/recur"
	"wordburst/source"
)

// The garbage collector is paced here alone. GOGC and GOMEMLIMIT, if set, win.

// How far, in per cent, the heap may grow between collections.
const (
	archiveGrowth = 300 // nearly all of it stays live to the end
	textGrowth    = 25  // its tables hold no pointers, so a collection costs little
	streamGrowth  = 50  // it runs for months, and holds few pointers to trace
	recountGrowth = 50  // each further pass leaves large tables behind
)

func allowGrowth(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

func limitHeap(limit int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit)
	}
}

// paceForReading is for a run that is about to read src.
func paceForReading(src source.Source) {
	if src.HasPosts() {
		postponeCollection()
	} else {
		allowGrowth(textGrowth)
	}
}

var recounting atomic.Bool

// paceForRecounts is for a run that has read its input, and will go over it many times.
func paceForRecounts() {
	recounting.Store(true)
	allowGrowth(recountGrowth)
}

// postponeCollection spares a small archive the collector, which would take a tenth
// of its time and find next to nothing. The first collection ends the respite.
var postponeCollection = sync.OnceFunc(func() {
	const respite = 512 << 20
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(-1) // also waits for a collection under way
	limit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, respite))
	runtime.AddCleanup(new(*byte), func(limit int64) {
		if recounting.Load() {
			allowGrowth(recountGrowth)
		} else {
			allowGrowth(archiveGrowth)
		}
		debug.SetMemoryLimit(limit)
	}, limit)
})

// reclaimCounter lets a long table reuse the memory of the counter that made its summary.
func reclaimCounter(summary *recur.Summary) {
	const manyRows = 50_000
	if len(summary.Words) > manyRows {
		runtime.GC()
	}
}
