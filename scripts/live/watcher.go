package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
)

const pollTime = 25 * time.Millisecond

// A watcher is a process under load.
type watcher struct {
	*exec.Cmd
	url    string
	latest atomic.Pointer[lanes]
	logged sync.WaitGroup
}

// lanes is what a member's log says of its latest assignment.
type lanes struct {
	running           int
	assigned, resumed time.Time
}

func (b *bench) start(args ...string) (*watcher, error) {
	w := &watcher{Cmd: exec.CommandContext(b.ctx, b.binary, append(args, "--listen", "0", "--log-format", "json")...)}
	log, err := w.StderrPipe()
	if err != nil {
		return nil, err
	} else if err := w.Start(); err != nil {
		return nil, err
	}
	lines, last := bufio.NewScanner(log), ""
	for w.url == "" {
		if !lines.Scan() {
			return nil, fmt.Errorf("watch ended: %w: %s", w.Wait(), last)
		}
		w.url, last = gjson.Get(lines.Text(), "url").String(), lines.Text()
	}
	w.latest.Store(&lanes{})
	w.logged.Go(func() { w.follow(lines) })
	return w, nil
}

// follow passes on all but routine lines.
func (w *watcher) follow(lines *bufio.Scanner) {
	for lines.Scan() {
		switch line := gjson.Parse(lines.Text()); {
		case line.Get("level").Str != "INFO":
			fmt.Fprintln(os.Stderr, lines.Text())
		case line.Get("msg").Str == "assigned":
			w.latest.Store(&lanes{assigned: line.Get("time").Time()})
		case line.Get("msg").Str == "watching":
			w.latest.Store(&lanes{w.lanes().running + 1, w.lanes().assigned, line.Get("time").Time()})
		}
	}
}

func (w *watcher) lanes() *lanes { return w.latest.Load() }

func (w *watcher) interrupt() { _ = w.Process.Signal(os.Interrupt) } // wait tells of one that has failed

func (w *watcher) wait() error {
	w.logged.Wait()
	return w.Wait()
}

func (w *watcher) stop() {
	_ = w.Process.Kill() // its state is of no further use
	_ = w.wait()
}

func (w *watcher) get(ctx context.Context, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, w.url+path, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

// poll tells visit how many posts the table holds, until that is total.
func (w *watcher) poll(ctx context.Context, total int, visit func(shown int)) error {
	for shown := 0; shown < total; time.Sleep(pollTime) {
		body, err := w.get(ctx, "/api/words?limit=1")
		if err != nil {
			return err
		}
		shown = int(gjson.GetBytes(body, "posts_read").Int())
		visit(shown)
	}
	return nil
}

var residentMetric = regexp.MustCompile(`(?m)^process_resident_memory_bytes (\S+)`)

func (w *watcher) resident(ctx context.Context) (bytes float64, err error) {
	body, err := w.get(ctx, "/metrics")
	if err != nil {
		return 0, err
	}
	found := residentMetric.FindSubmatch(body)
	if found == nil {
		return 0, errors.New("/metrics gives no resident memory")
	}
	return strconv.ParseFloat(string(found[1]), 64)
}
