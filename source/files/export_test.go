package files

import "testing"

// LowerFreeExpansion lets a test meet the limit without gigabytes.
func LowerFreeExpansion(t *testing.T, to int64) {
	old := freeExpansion
	freeExpansion = to
	t.Cleanup(func() { freeExpansion = old })
}
