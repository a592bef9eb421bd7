// Package parallel spreads a loop over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for each i below n. Each goroutine has its own scratch value,
// which starts as zero.
func Each[Scratch any](n int, do func(scratch *Scratch, i int)) {
	workers := min(n, runtime.GOMAXPROCS(0))
	step := min(64, 1+n/(16*max(workers, 1)))
	var next atomic.Int64
	work := func() {
		var scratch Scratch
		for end := 0; end < n; {
			end = int(next.Add(int64(step)))
			for i := end - step; i < min(end, n); i++ {
				do(&scratch, i)
			}
		}
	}
	var group sync.WaitGroup
	for range workers - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
}
