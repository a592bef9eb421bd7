//go:build !amd64 || purego

package seek

import "bytes"

func candidate(data []byte, s string) int { return candidatePlain(data, s) }

// Byte is [bytes.IndexByte].
func Byte(data []byte, b byte) int { return bytes.IndexByte(data, b) }

// LastByte is a faster [bytes.LastIndexByte].
func LastByte(data []byte, b byte) int { return lastBytePlain(data, b) }
