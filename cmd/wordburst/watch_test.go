//go:build unix

package main

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/atomicfile"
	"wordburst/internal/runtest"
)

func TestWatchServesAPipeAndStopsCleanly(t *testing.T) {
	t.Parallel()
	state, table := t.TempDir(), filepath.Join(t.TempDir(), "beta.tsv")
	w := startWatch(t, "-", "--state", state, "--min-count", "1", "-o", table, "--allow-host", "forum.test")
	_, err := io.WriteString(w.stdin, "green tea\nblack tea\nblack tea\n")
	w.must(err)
	w.awaitPosts(3)
	for _, c := range []struct {
		method, path, host string
		status             int
		mention            string
	}{
		{"GET", "/healthz", "localhost", 200, `"ok":true`},
		{"GET", "/healthz", "forum.test:80", 200, `"ok":true`},
		{"GET", "/healthz", "other.test", 421, "--allow-host"},
		{"POST", "/api/words", "", 405, ""},
		{"GET", "/api/words?limit=1&offset=1", "", 200, `"total":3,"rows":[{"word":"black","count":2,`},
		{"GET", "/api/words?prefix=g&sort=bursty", "", 200, `"total":1,"rows":[{"word":"green"`},
		{"GET", "/api/words?limit=-1", "", 400, "limit"},
		{"GET", "/api/words/tea", "", 200, `"gaps":[{"edge":2,"count":2}]`},
		{"GET", "/api/words/coffee", "", 404, "--min-count"},
		{"GET", "/metrics", "", 200, `wordburst_posts_total{outcome="accepted"} 3`},
		{"GET", "/metrics", "", 200, `wordburst_lag{partition="-"} 0`},
		{"GET", "/metrics", "", 200, "wordburst_checkpoint_age_seconds "},
	} {
		if status, body := w.request(c.method, c.path, c.host); status != c.status || !strings.Contains(body, c.mention) {
			t.Errorf("%+v: %d %.300s", c, status, body)
		}
	}
	expectExit(t, 1, []string{"watch", "-", "--state", state}, "another wordburst")
	w.terminate() // standard input is still open
	if got := runtest.ReadFile(t, table); !strings.Contains(got, "\ntea\t3\t") || !strings.HasPrefix(w.url, "http://127.0.0.1:") {
		t.Errorf("from %s:\n%s", w.url, got)
	}
	expectExit(t, 0, []string{"watch", "-", "--state", state, "--min-count", "1"}, "\ntea\t3\t")
}

func TestWatchGoesOnWhereAFileGrew(t *testing.T) {
	t.Parallel()
	posts := liveForum(300)
	path, state, fromEnd := postsFile(t, posts[:100]...), t.TempDir(), t.TempDir()
	catchUp(t, path, state)
	catchUp(t, path, fromEnd, "--from", "end")
	runtest.WriteFile(t, path, strings.Join(posts, "\n")+"\n")
	resumed, _ := catchUp(t, path, state)
	if whole, _ := catchUp(t, path, t.TempDir()); resumed != whole || len(runtest.ParseTable(whole)) == 0 {
		t.Errorf("resumed:\n%s\nwhole:\n%s", resumed, whole)
	}
	if _, stats := catchUp(t, path, fromEnd, "--from", "end"); stats.Get("posts_read").Int() != 200 {
		t.Errorf("from the end: %s", stats)
	}
	// Post 40 is the first at this time.
	if _, stats := catchUp(t, path, t.TempDir(), "--from", "2001-09-19T01:46:40Z"); stats.Get("dropped.outside_dates").Int() != 40 {
		t.Errorf("from a time: %s", stats)
	}
}

func TestWatchAccountsForTheRestOfAMessageTakenForWhole(t *testing.T) {
	t.Parallel()
	const message = "From a@x Mon Jan  1 00:00:00 2001\nMessage-ID: <1@x>\nSubject: s\n\nfirst paragraph\n\n"
	path, state := runtest.WriteFile(t, filepath.Join(t.TempDir(), "mbox"), message), t.TempDir()
	catchUp(t, path, state)
	runtest.WriteFile(t, path, message+"second paragraph\n\n")
	if _, stats := catchUp(t, path, state); stats.Get("posts_read").Int() != 2 || stats.Get("dropped.malformed").Int() != 1 {
		t.Errorf("stats: %s", stats)
	}
}

func TestWatchRefusesWhatItCannotGoOnFrom(t *testing.T) {
	t.Parallel()
	path, state := postsFile(t, liveForum(10)...), t.TempDir()
	catchUp(t, path, state)
	watch := func(args ...string) []string { return append([]string{"watch", "--once", "--state", state}, args...) }
	expectExit(t, 1, watch(path, "--thread-idle", "1h"), "thread-idle is 1h0m0s, not 336h0m0s", "--state")
	expectExit(t, 1, watch(path, "--numbers"), "numbers is true, not false")
	expectExit(t, 1, watch(path, "--where", "group=x"), `where is "group=x"`)
	expectExit(t, 1, watch("-"), "the input is standard input, not "+path)
	expectExit(t, 2, watch(path, "--collation", "random-words"), "whole archive")
	expectExit(t, 2, watch(path, "--every", "0s"), "not a period")
	expectExit(t, 2, watch(path, "--window", "999ms"), "at least 1s")
	expectExit(t, 2, watch(path, "--false-alerts", "1001"), "at most 1000")
	expectExit(t, 2, []string{"watch", path}, "--state")
	stored := filepath.Join(state, "checkpoint")
	runtest.WriteFile(t, stored, runtest.ReadFile(t, stored)[:200])
	expectExit(t, 1, watch(path), stored+" is damaged")
}

func TestWatchRemovesWhatKillsLeftBesideItsOutputs(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	table, other := filepath.Join(folder, "beta.tsv"), filepath.Join(folder, "other.tsv")
	var another *atomicfile.Pending
	for _, path := range []string{table, other} {
		pending, err := atomicfile.Prepare(t.Context(), path, func(io.Writer) error { return nil })
		if err != nil {
			t.Fatal(err)
		}
		another = pending
	}
	catchUp(t, postsFile(t, liveForum(20)...), t.TempDir(), "-o", table)
	if err := another.Commit(); err != nil {
		t.Errorf("another writer has lost its file: %v", err)
	}
	if left, _ := filepath.Glob(filepath.Join(folder, "*")); !slices.Equal(left, []string{table, other}) {
		t.Errorf("the folder holds %q", left)
	}
}
