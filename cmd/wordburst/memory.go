package main

import (
	"os"
	"runtime/debug"
)

// limitMemory makes the garbage collector work harder as the run nears its budget.
func limitMemory(budget int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(budget / 10 * 9)
	}
}
