package lane

import (
	"slices"

	"wordburst/source"
)

const (
	// clockLag is how many wrong dates in a row the clock ignores, and so how many
	// posts it runs behind.
	clockLag   = 4
	clockVotes = 2*clockLag + 1
)

// A clock tells event time by the median of the latest posts' times.
type clock struct {
	now    int64
	recent []int64
}

// observe moves the clock forward, or back by more than tolerance: a run of
// dates in the future must not stop it until they come.
func (c *clock) observe(time, tolerance int64) {
	if time == source.NoTime {
		return
	}
	if len(c.recent) == clockVotes {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.recent = append(c.recent, time)
	sorted := append(make([]int64, 0, clockVotes), c.recent...)
	slices.Sort(sorted)
	if median := sorted[(len(sorted)-1)/2]; median > c.now || c.now-median > tolerance {
		c.now = median
	}
}

// lag is how many posts ago the time that it tells was the latest.
func (c *clock) lag() int64 { return int64(len(c.recent) / 2) }
