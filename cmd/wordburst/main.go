// Command wordburst measures how bursty each word of a corpus is.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"wordburst/source/files"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command, err := parse(newParser(ctx, slices.Concat(args, []string{""})[0]), args)
	if _, failed := errors.AsType[noMatchError](err); failed {
		return finish(ctx, err)
	} else if err != nil {
		return finish(ctx, usageError{err})
	}
	if c, reads := selected(command).(interface{ settle(*kong.Context) }); reads {
		c.settle(command)
	}
	done := make(chan error, 1)
	go func() { done <- command.Run() }()
	select {
	case err = <-done:
	case <-ctx.Done():
		err = awaitStop(done, command)
	}
	return finish(ctx, err)
}

// awaitStop does not wait long for a command: a read of standard input cannot be cancelled.
func awaitStop(done <-chan error, command *kong.Context) error {
	patience := 300 * time.Millisecond
	if c, ok := selected(command).(interface{ timeToStop() time.Duration }); ok {
		patience = c.timeToStop()
	}
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return context.Canceled
	}
}

// A usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// finish prints an error, and returns the exit status.
func finish(ctx context.Context, err error) int {
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil, isClosedStdout(err):
		return 0
	case ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, os.ErrDeadlineExceeded)): // a deadline wakes a blocked read
		notef("wordburst: interrupted")
		return exitInterrupted
	case isUsage, errors.Is(err, files.ErrMixedKinds):
		notef("wordburst: %v", err)
		notef("See wordburst --help.")
		return exitUsage
	}
	notef("wordburst: %v", err)
	return exitFailed
}

// isClosedStdout reports whether the reader has had enough, as head does. Any
// other broken pipe, to a broker or a named file, means that a result is lost.
func isClosedStdout(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	return ok && failed.Path == os.Stdout.Name() && errors.Is(err, syscall.EPIPE)
}

// release is set by the linker in a release build.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
