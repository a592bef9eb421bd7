//go:build !amd64 || purego

package seek

func candidate(data []byte, s string) int { return candidatePlain(data, s) }
