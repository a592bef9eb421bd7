package files

import (
	"os"

	"golang.org/x/sys/unix"
)

// widenPipe lets a pipe hold a whole batch, which saves most of the switches
// between its two ends. It does nothing to other files.
func widenPipe(file *os.File) {
	if conn, err := file.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
