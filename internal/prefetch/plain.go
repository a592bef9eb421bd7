//go:build !(amd64 || arm64) || purego

package prefetch

import "unsafe"

func each(unsafe.Pointer, int, uintptr)        {}
func at(unsafe.Pointer, uintptr, *uint32, int) {}
func within(unsafe.Pointer, *uint8, int)       {}
