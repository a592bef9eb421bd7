//go:build !unix

package files

// stampOf has no change time to go by here, so the content always decides.
func stampOf(string, int64) string { return "" }
