package objects

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"wordburst/internal/objects/objectstest"
	"wordburst/source"
)

func TestMain(m *testing.M) {
	firstPause = time.Millisecond
	os.Exit(m.Run())
}

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n)}).Read(data)
	return data
}

func open(t *testing.T, name string, head bool) io.ReadCloser {
	t.Helper()
	found, err := From(t.Context()).List(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	r := found[0].Open(t.Context(), ReadOptions{BlockSize: SmallBlock, Ahead: func() int64 { return 4 * SmallBlock }, Head: head})
	t.Cleanup(func() { r.Close() })
	return r
}

func expectContent(t *testing.T, r io.Reader, want []byte) {
	t.Helper()
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, want) {
		t.Errorf("read %d bytes of %d, or others: %v", len(got), len(want), err)
	}
}

func expectError(t *testing.T, err error, mention string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), mention) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v, want %q and no secret", err, mention)
	}
}

func web(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/file?token=hunter2"
}

func TestReadsEverySize(t *testing.T) {
	b := objectstest.Start(t)
	for _, size := range []int{0, 1, headSize, headSize + 1, SmallBlock, 3*SmallBlock + 7} {
		data := noise(size)
		for _, name := range []string{b.Put("a b+ü%.txt", data), b.Signed("a b+ü%.txt", time.Hour)} {
			expectContent(t, open(t, name, false), data)
			expectContent(t, open(t, name, true), data)
		}
	}
}

func TestReadsAnywhereInBoundedMemory(t *testing.T) {
	data := noise(25 * SmallBlock)
	r := open(t, objectstest.Start(t).Put("a", data), true).(*Reader)
	draw := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		offset, got := draw.IntN(len(data)), make([]byte, draw.IntN(SmallBlock/2))
		want := data[offset:min(offset+len(got), len(data))]
		n, err := r.ReadAt(got, int64(offset))
		if !bytes.Equal(got[:n], want) || (err != nil) != (n < len(got)) || len(r.blocks) > KeptBlocks+4 {
			t.Fatalf("at %d: %d bytes of %d, with %d blocks kept: %v", offset, n, len(want), len(r.blocks), err)
		}
	}
}

func TestFetchesBlocksSideBySide(t *testing.T) {
	b, data := objectstest.Start(t), noise(5*SmallBlock)
	r := open(t, b.Put("a", data), false)
	var arrived sync.WaitGroup
	arrived.Add(5)
	b.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		arrived.Done()
		arrived.Wait() // none is answered until all are asked for
		server.ServeHTTP(w, r)
	})
	expectContent(t, r, data)
}

func TestResumesWhereAConnectionBroke(t *testing.T) {
	b, data := objectstest.Start(t), noise(2*SmallBlock)
	for _, name := range []string{b.Put("a", data), b.Signed("a", time.Hour)} {
		r := open(t, name, false)
		b.Fetched()
		b.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			server.ServeHTTP(objectstest.Cut(w, SmallBlock/16), r)
		})
		expectContent(t, r, data)
		if n := len(b.Fetched()); n != 32 {
			t.Errorf("%d requests, want 32 that repeat nothing", n)
		}
	}
}

func TestResumesAStalledConnection(t *testing.T) {
	var requests atomic.Int32
	data := noise(1000)
	r := open(t, web(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"a"`)
		if requests.Add(1) != 2 {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
			return
		}
		_, _ = w.Write(data[:10])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}), false)
	defer func(before time.Duration) { stallTimeout = before }(stallTimeout)
	stallTimeout = 200 * time.Millisecond
	expectContent(t, r, data)
}

func TestAChangeWhileReadingIsAnError(t *testing.T) {
	b, data := objectstest.Start(t), noise(2*SmallBlock)
	for what, change := range map[string]func(){
		"rewritten": func() { b.Put("a", make([]byte, len(data))) },
		"shortened": func() { b.Put("a", data[:10]) },
		"removed":   func() { b.Remove("a") },
	} {
		for _, name := range []string{b.Address("a"), b.Signed("a", time.Hour)} {
			b.Put("a", data)
			r := open(t, name, true)
			_, err := r.Read(make([]byte, 10))
			change()
			if _, later := io.ReadAll(r); err != nil || !errors.Is(later, source.ErrChanged) {
				t.Errorf("%s: %v, then %v", what, err, later)
			}
		}
	}
}

func TestServersWithoutRanges(t *testing.T) {
	data := noise(100_000)
	serve := func(etag string, cut int) string {
		var requests atomic.Int32
		return web(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("ETag", etag)
			if requests.Add(1) == 2 {
				w = objectstest.Cut(w, cut)
			}
			_, _ = w.Write(data)
		})
	}
	expectContent(t, open(t, serve("", len(data)), false), data)
	expectContent(t, open(t, serve(`"a"`, 5000), false), data)
	_, err := io.ReadAll(open(t, serve("", 5000), false))
	expectError(t, err, "no ETag or date by which to resume")
}

func TestListsEveryPageThroughFailures(t *testing.T) {
	b := objectstest.Start(t)
	count := 120
	if os.Getenv("WORDBURST_TEST_S3") != "" {
		count = 2000
	}
	var want []string
	for i := range count {
		want = append(want, b.Put(fmt.Sprintf("logs/%d/%04d.txt", i/1000, i), []byte("x")))
	}
	b.Put("logs-old/a.txt", []byte("x"))
	var pages atomic.Int32
	b.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.URL.Query().Has("continuation-token") && pages.Add(1) == 1 {
			w = objectstest.Cut(w, 500)
		}
		server.ServeHTTP(w, r)
	})
	found, err := From(t.Context()).List(t.Context(), b.Address("logs"))
	var got []string
	for _, o := range found {
		got = append(got, o.Name)
	}
	if err != nil || pages.Load() == 0 || !slices.Equal(got, want) {
		t.Errorf("%d objects of %d, in %d further pages: %v", len(got), count, pages.Load(), err)
	}
}

func TestWebErrorsHoldNoSecret(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	untrusted := httptest.NewTLSServer(nil)
	defer untrusted.Close()
	for address, mention := range map[string]string{
		web(t, http.NotFound): "404 Not Found",
		web(t, func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.RequestURI, http.StatusForbidden) }):   "may have expired",
		web(t, func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.RequestURI, http.StatusBadGateway) }):  "502",
		web(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.RequestURI, http.StatusFound) }): "redirects",
		web(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/%zz?sig=hunter2")
			w.WriteHeader(http.StatusFound)
		}): "Location",
		strings.Replace(closed.URL, "//", "//ann:hunter2@", 1) + "/a?b=hunter2": "refused",
		untrusted.URL + "/a?b=hunter2":                                          "certificate",
		"https://ann:hunter2/x@127.0.0.1/a":                                     "not a valid address",
	} {
		_, err := From(t.Context()).List(t.Context(), address)
		expectError(t, err, mention)
	}
}

func TestARedirectGetsNoQuery(t *testing.T) {
	target := web(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "referer: ", r.Referer()) })
	first := web(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, target, http.StatusFound) })
	expectContent(t, open(t, first, false), []byte("referer: "))
}

func TestAQueryThatChoosesTheFileIsPartOfItsVersion(t *testing.T) {
	address := web(t, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("ETag", `"same"`) })
	version := func(query string) string {
		found, err := From(t.Context()).List(t.Context(), address+query)
		if err != nil || strings.Contains(found[0].Version, "hunter2") {
			t.Fatal(found, err)
		}
		return found[0].Version
	}
	if version("&id=1") == version("&id=2") || version("&X-Amz-Signature=1") != version("&X-Amz-Signature=2") {
		t.Error("only a signed query may be ignored")
	}
}

func TestConcealKeepsAddressesApart(t *testing.T) {
	got := From(context.Background()).Conceal([]string{
		"a?b", "s3://b/what?", "https://h/a?id=1", "https://h/a?id=2", "https://h/a?id=1", "HTTPS://u:p@h:1/@x#y", "https://h/b?c", "https://h/b",
	})
	want := []string{"a?b", "s3://b/what?", "https://h/a", "https://h/a (2)", "https://h/a", "HTTPS://h:1/@x", "https://h/b (2)", "https://h/b"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzPublic(f *testing.F) {
	f.Add("[::1]:80", "/a@b")
	f.Fuzz(func(t *testing.T, host, path string) {
		if strings.Contains(host+path, "§") {
			t.Skip()
		} else if got := Public("https://" + host + path + "?sig=§"); strings.Contains(got, "§") {
			t.Error(got)
		}
	})
}
