// Package seek finds a short string at the speed of memory. [bytes.Index] slows
// to a byte at a time once the string's first byte turns out to be common.
package seek

import "bytes"

// Index is [bytes.Index] for a string that is not empty.
func Index(data []byte, s string) int {
	for from := 0; ; from++ {
		skip := candidate(data[from:], s)
		if skip < 0 || from+skip+len(s) > len(data) {
			return -1
		} else if from += skip; string(data[from:from+len(s)]) == s {
			return from
		}
	}
}

// candidatePlain returns the first place where s may start, or -1.
func candidatePlain(data []byte, s string) int { return bytes.IndexByte(data, s[0]) }
