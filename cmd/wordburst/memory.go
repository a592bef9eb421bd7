package main

import (
	"cmp"
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"wordburst/pipeline"
)

// settleMemory fills in the default of --memory, and makes the garbage collector
// work harder as the run nears its limit.
func settleMemory(asked pipeline.ByteSize) pipeline.ByteSize {
	budget, limit := planMemory(int64(asked), availableMemory())
	limitHeap(limit)
	if asked == 0 && budget == pipeline.DefaultMemory { // zero stands for it, and says that memory is not short
		return 0
	}
	return pipeline.ByteSize(budget)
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
