package main

import (
	"context"
	"io/fs"
	"net"
	"os"
	"syscall"
	"testing"
)

func TestALostResultIsAFailure(t *testing.T) {
	running := t.Context()
	stopped, stop := context.WithCancel(running)
	stop()
	for name, c := range map[string]struct {
		ctx    context.Context
		err    error
		status int
	}{
		"head has had enough":    {running, &fs.PathError{Op: "write", Path: os.Stdout.Name(), Err: syscall.EPIPE}, 0},
		"a named pipe breaks":    {running, &fs.PathError{Op: "write", Path: "fifo", Err: syscall.EPIPE}, 1},
		"a broker hangs up":      {running, &net.OpError{Op: "write", Err: os.NewSyscallError("write", syscall.EPIPE)}, 1},
		"a broker times out":     {running, &net.OpError{Op: "read", Err: os.ErrDeadlineExceeded}, 1},
		"a signal wakes a read":  {stopped, &fs.PathError{Op: "read", Path: "fifo", Err: os.ErrDeadlineExceeded}, 130},
		"a signal ends the work": {stopped, context.Canceled, 130},
	} {
		if got := finish(c.ctx, c.err); got != c.status {
			t.Errorf("%s: exit status %d, want %d", name, got, c.status)
		}
	}
}
