package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

const pollTime = 25 * time.Millisecond

// A watcher is the process under load.
type watcher struct {
	*exec.Cmd
	url string
}

func (b *bench) startWatcher() (*watcher, error) {
	w := &watcher{Cmd: exec.CommandContext(b.ctx, b.binary, b.watchArgs("once0", "--listen", "0", "--log-format", "json")...)}
	log, err := w.StderrPipe()
	if err != nil {
		return nil, err
	} else if err := w.Start(); err != nil {
		return nil, err
	}
	lines, last := bufio.NewReader(log), ""
	for w.url == "" {
		line, err := lines.ReadString('\n')
		if err != nil {
			return nil, fmt.Errorf("watch ended: %w: %s", w.Wait(), last)
		}
		w.url, last = gjson.Get(line, "url").String(), line
	}
	go func() { _, _ = io.Copy(os.Stderr, lines) }()
	return w, nil
}

func (w *watcher) stop() {
	_ = w.Process.Kill() // its state is of no further use
	_ = w.Wait()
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
	found := residentMetric.FindSubmatch(body)
	if found == nil {
		return 0, fmt.Errorf("/metrics gives no resident memory: %w", err)
	}
	return strconv.ParseFloat(string(found[1]), 64)
}
