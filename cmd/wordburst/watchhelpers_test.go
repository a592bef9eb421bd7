//go:build unix

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"wordburst/internal/runtest"

	"github.com/tidwall/gjson"
)

// A watching is a running "wordburst watch" with its API.
type watching struct {
	t       *testing.T
	command *exec.Cmd
	stdin   io.WriteCloser
	logPath string
	url     string
}

var listeningAt = regexp.MustCompile(`url=(http://\S+)\n`)

func startWatch(t *testing.T, args ...string) *watching {
	t.Helper()
	w := &watching{t: t, command: exec.Command("wordburst", append([]string{"watch", "--listen", "0"}, args...)...), logPath: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(w.logPath)
	w.must(err)
	defer log.Close()
	w.command.Stderr = log
	w.stdin, err = w.command.StdinPipe()
	w.must(err)
	w.must(w.command.Start())
	t.Cleanup(w.kill)
	w.await("it listens", func() bool { return listeningAt.MatchString(w.log()) })
	w.url = listeningAt.FindStringSubmatch(w.log())[1]
	return w
}

func (w *watching) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v\n%s", err, w.log())
	}
}

func (w *watching) log() string { return runtest.ReadFile(w.t, w.logPath) }

// await's deadline only ends a test that would hang.
func (w *watching) await(what string, done func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("still waiting until %s:\n%s", what, w.log())
		}
	}
}

func (w *watching) awaitLog(text string) {
	w.t.Helper()
	w.await("it logs "+text, func() bool { return strings.Contains(w.log(), text) })
}

func (w *watching) awaitPosts(n int) {
	w.t.Helper()
	w.await(fmt.Sprint("it has read ", n), func() bool { return w.json("/api/status").Get("posts_read").Int() >= int64(n) })
}

func (w *watching) request(method, path, host string) (status int, body string) {
	w.t.Helper()
	request, err := http.NewRequest(method, w.url+path, nil)
	w.must(err)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	w.must(err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	w.must(err)
	return response.StatusCode, string(content)
}

func (w *watching) json(path string) gjson.Result {
	_, body := w.request(http.MethodGet, path, "")
	return gjson.Parse(body)
}

func (w *watching) kill() {
	_ = w.command.Process.Kill() // it may have ended
	_ = w.command.Wait()
}

// terminate expects exit status 0.
func (w *watching) terminate() {
	w.t.Helper()
	w.must(w.command.Process.Signal(syscall.SIGTERM))
	w.must(w.command.Wait())
}

// liveForum returns posts of overlapping threads, six hours apart. Each says "marker" once.
func liveForum(n int) (posts []string) {
	random := rand.New(rand.NewPCG(7, 7))
	for i := range n {
		thread, words := i/8+random.IntN(6), []string{"marker"}
		for range 5 + random.IntN(30) {
			k := random.IntN(1+random.IntN(60)) + thread%10*random.IntN(2)*60
			words = append(words, fmt.Sprintf("w%c%c", 'a'+k/26, 'a'+k%26))
		}
		posts = append(posts, fmt.Sprintf(`{"id":"p%d","thread":"t%d","time":%d,"text":%q}`, i, thread, 1e9+i*6*3600, strings.Join(words, " ")))
	}
	return posts
}

// catchUp runs watch --once, and returns its table and --stats.
func catchUp(t *testing.T, input, state string, args ...string) (table string, stats gjson.Result) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "stats.json")
	table = wordburst(t, append([]string{"watch", input, "--state", state, "--once", "--every", "1h", "--stats", path}, args...)...)
	return table, gjson.Parse(runtest.ReadFile(t, path))
}
