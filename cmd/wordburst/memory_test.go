package main

import "testing"

func TestPlanMemory(t *testing.T) {
	const gb = 1_000_000_000
	for name, c := range map[string]struct{ asked, available, budget, limit int64 }{
		"a large machine":         {0, 100 * gb, 2 << 30, 90 * gb},
		"a small container":       {0, gb, gb / 2, 900_000_000},
		"--memory":                {10 * gb, 100 * gb, 10 * gb, 9 * gb},
		"more than the container": {10 * gb, gb, 10 * gb, 900_000_000},
	} {
		if budget, limit := planMemory(c.asked, c.available); budget != c.budget || limit != c.limit {
			t.Errorf("%s: got %d and %d, want %d and %d", name, budget, limit, c.budget, c.limit)
		}
	}
}
