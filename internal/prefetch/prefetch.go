// Package prefetch asks for memory ahead of its use. A plain load would hold up
// the instructions behind it, so few cache misses would overlap.
package prefetch

import "unsafe"

// Each starts to fetch what the first field of each item, a pointer, points to.
func Each[T any](items []T) {
	if len(items) > 0 {
		each(unsafe.Pointer(&items[0]), len(items), unsafe.Sizeof(items[0]))
	}
}
