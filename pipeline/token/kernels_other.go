//go:build !amd64 || purego

package token

func fastestKernels() kernels { return plainKernels }
