//go:build !amd64 || purego

package token

func availableKernels() []kernels { return []kernels{plainKernels} }
