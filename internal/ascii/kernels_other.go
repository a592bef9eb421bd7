//go:build !amd64 || purego

package ascii

func count(text []byte, lo, hi byte) int { return countPlain(text, lo, hi) }
func countWords(text []byte) int         { return countWordsPlain(text) }
func countPlainWords(text []byte) int    { return countPlainWordsPlain(text) }
func lower(dst, text []byte)             { lowerPlain(dst, text) }
func isKnownASCII([]byte) bool           { return false }
