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

	"wordburst/internal/objects"
	"wordburst/pipeline"
	"wordburst/pipeline/run"
	"wordburst/sink/tabular"

	"github.com/alecthomas/kong"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() { os.Exit(execute(os.Args[1:])) }

func execute(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	command, typed, err := parse(newParser(slices.Concat(args, []string{""})[0]), args)
	if _, failed := errors.AsType[noMatchError](err); failed {
		return finish(ctx, err)
	} else if err != nil {
		return finish(ctx, pipeline.AsUsage(err))
	} else if command.Selected().Name == "completion" {
		return finish(ctx, command.Run())
	}
	request := requestOf(command, typed)
	if slices.ContainsFunc(command.Flags(), func(f *kong.Flag) bool { return f.Name == "memory" }) {
		request.Memory = settleMemory(request.Memory)
	}
	runner := run.Runner{Version: version(), Print: true, Terminal: isTerminal(os.Stdout), Note: note, Progress: showProgress, Phase: pace}

	done := make(chan error, 1)
	go func() {
		_, err := runner.Do(ctx, request)
		done <- err
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		err = awaitStop(done, request.Command)
	}
	return finish(ctx, err)
}

// awaitStop does not wait long for a command: a read of standard input cannot be cancelled.
func awaitStop(done <-chan error, command string) error {
	patience := 300 * time.Millisecond
	if command == "watch" {
		patience = run.TimeToStop
	}
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return context.Canceled
	}
}

// note writes one line to standard error.
func note(line string) { fmt.Fprintln(os.Stderr, tabular.Printable(objects.Redact(line))) }

// finish prints an error, and returns the exit status.
func finish(ctx context.Context, err error) int {
	_, isUsage := errors.AsType[pipeline.UsageError](err)
	switch {
	case err == nil, isClosedStdout(err):
		return 0
	case ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, os.ErrDeadlineExceeded)): // a deadline wakes a blocked read
		note("wordburst: interrupted")
		return exitInterrupted
	case isUsage:
		note("wordburst: " + err.Error())
		note("See wordburst --help.")
		return exitUsage
	}
	note("wordburst: " + err.Error())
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
