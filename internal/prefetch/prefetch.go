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

// At starts to fetch the items with some indexes.
func At[T any](items []T, indexes []uint32) {
	if len(indexes) > 0 {
		at(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(*new(T)), &indexes[0], len(indexes))
	}
}

// Within starts to fetch, of each array, the element with the matching index.
func Within[Array ~[256]uint16](arrays []*Array, indexes []uint8) {
	if len(arrays) > 0 {
		within(unsafe.Pointer(&arrays[0]), &indexes[:len(arrays)][0], len(arrays))
	}
}
