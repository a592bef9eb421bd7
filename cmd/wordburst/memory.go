package main

import (
	"cmp"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"wordburst/pipeline"
)

// settleMemory fills in the default of --memory, and makes the garbage collector
// work harder as the run nears its limit.
func (f *readFlags) settleMemory() {
	budget, limit := planMemory(int64(f.Memory), availableMemory())
	f.Memory = byteSize(budget)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit)
	}
}

// planMemory returns the pipeline's budget and the collector's limit. The default
// budget is no limit: a corpus that needs more should not crawl on a machine that has it.
func planMemory(asked, available int64) (budget, limit int64) {
	return cmp.Or(asked, min(pipeline.DefaultMemory, available/2)), min(cmp.Or(asked, available), available) / 10 * 9
}

// availableMemory returns that of the container, or else of the machine.
func availableMemory() int64 {
	limit, err := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)()
	if err != nil {
		return math.MaxInt64
	}
	return int64(min(limit, math.MaxInt64))
}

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

var recounting atomic.Bool

// collectOften is for a run that has read its input, and will go over it many times.
func collectOften() {
	recounting.Store(true)
	allowGrowth(recountGrowth)
}
