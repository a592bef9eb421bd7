//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

//go:noescape
func each(items unsafe.Pointer, n int, size uintptr)
