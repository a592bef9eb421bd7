// Package hugepage allocates tables that are read at random. On 4 KiB pages,
// nearly every such read would miss the processor's address cache.
package hugepage

import (
	"reflect"
	"unsafe"
)

const size = 2 << 20

// Make returns n zero values. From 2 MiB on, they are aligned and, where the
// system allows it, on huge pages. It panics if T holds a pointer, which the
// garbage collector would not see there.
func Make[T any](n int) []T {
	if t := reflect.TypeFor[T](); holdsPointer(t) {
		panic("hugepage: " + t.String() + " holds a pointer")
	}
	length := n * int(unsafe.Sizeof(*new(T)))
	if length < size {
		return make([]T, n)
	}
	memory := make([]byte, length+size) // the slack is never touched, so never resident
	skip := int(-uintptr(unsafe.Pointer(&memory[0])) % size)
	advise(memory[skip : skip+length])
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[skip])), n)
}

func holdsPointer(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return holdsPointer(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if holdsPointer(field.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128 // the kinds before it are numbers
}
