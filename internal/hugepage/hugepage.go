// Package hugepage allocates tables that are read at random. On 4 KiB pages,
// nearly every such read would miss the processor's address cache.
package hugepage

import "unsafe"

const size = 2 << 20

// Make returns n zero values. From a megabyte on, they are aligned and, where the
// system allows it, on huge pages. The garbage collector may not see pointers in
// them, so something else must keep their targets alive.
func Make[T any](n int) []T {
	length := n * int(unsafe.Sizeof(*new(T)))
	if length < size/2 {
		return make([]T, n)
	}
	memory := make([]byte, length+size) // the slack is never touched, so never resident
	skip := int(-uintptr(unsafe.Pointer(&memory[0])) % size)
	advise(memory[skip : skip+length])
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[skip])), n)
}
