//go:build !(amd64 || arm64) || purego

package prefetch

import "unsafe"

func each(unsafe.Pointer, int, uintptr) {}
