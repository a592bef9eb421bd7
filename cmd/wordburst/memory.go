package main

import (
	"cmp"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"wordburst/pipeline"
)

// limitOnce keeps a later call from undoing postponeCollection.
var limitOnce sync.Once

// limitMemory makes the garbage collector work harder as the run nears --memory
// or the limit of its container or machine, and returns the pipeline's budget. The default budget
// is no limit: a corpus that needs more should not crawl on a machine that has it.
func limitMemory(asked int64) (budget int64) {
	container := int64(math.MaxInt64)
	if limit, err := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)(); err == nil {
		container = int64(min(limit, math.MaxInt64))
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		limitOnce.Do(func() { debug.SetMemoryLimit(min(cmp.Or(asked, container), container) / 10 * 9) })
	}
	return cmp.Or(asked, min(pipeline.DefaultMemory, container/2))
}

// How far, in per cent, the heap may grow between collections.
const (
	archiveGrowth = 300 // nearly all of it stays live to the end
	streamGrowth  = 50  // it runs for months, and holds few pointers to trace
)

func allowGrowth(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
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
		allowGrowth(archiveGrowth)
		debug.SetMemoryLimit(limit)
	}, limit)
})
