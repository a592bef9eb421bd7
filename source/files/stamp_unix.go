//go:build unix

package files

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

// File times advance in ticks, so a second edit within one leaves them as they were.
const (
	fineTick   = 10 * time.Millisecond
	coarseTick = 2 * time.Second
)

// stampOf returns a text that any later edit of a file of this size will change,
// or "" if there is none.
func stampOf(path string, size int64) string {
	var info unix.Stat_t
	if err := unix.Stat(path, &info); err != nil || info.Size != size {
		return ""
	}
	age := time.Since(time.Unix(info.Ctim.Unix()))
	if age < 0 || info.Ctim.Nano()%int64(fineTick) == 0 && age < coarseTick {
		return ""
	}
	time.Sleep(fineTick - age)
	return fmt.Sprint(info.Size, info.Mtim.Nano(), info.Ctim.Nano(), info.Ino)
}
