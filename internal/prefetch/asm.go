//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

//go:noescape
func each(items unsafe.Pointer, n int, size uintptr)

//go:noescape
func at(items unsafe.Pointer, size uintptr, indexes *uint32, n int)

//go:noescape
func within(arrays unsafe.Pointer, indexes *uint8, n int)
