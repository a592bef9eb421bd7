// Package api serves a watcher's dashboard, table, alerts, health and metrics over HTTP, read-only.
// docs/watch.md describes the paths.
package api

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"wordburst/internal/live"
	"wordburst/internal/pipeline/burst"
)

// A Watcher is what the server shows.
type Watcher interface {
	Status() live.Status
	Latest() *live.Result
	// Bursts returns nil if none are looked for.
	Bursts() *burst.Report
	Config() live.Config
}

// Routes answers the API's paths. excerpts lets them disclose subjects and text.
func Routes(w Watcher, excerpts bool) http.Handler {
	h, d, e, mux := handlers{w}, &dashboard{Watcher: w}, &events{Watcher: w, excerpts: excerpts}, http.NewServeMux()
	mux.HandleFunc("GET /{$}", d.page)
	mux.HandleFunc("GET /api/report", d.data)
	mux.HandleFunc("GET /api/events", e.list)
	mux.HandleFunc("GET /api/events/{id}", e.detail)
	mux.HandleFunc("GET /healthz", h.health)
	mux.HandleFunc("GET /api/status", h.status)
	mux.HandleFunc("GET /api/words", h.words)
	mux.HandleFunc("GET /api/words/{word...}", h.word)
	mux.HandleFunc("GET /api/bursts", h.alerts)
	mux.Handle("GET /metrics", metricsHandler(w))
	return gzhttp.GzipHandler(mux)
}

// Serve answers on an address until stop is called. A port without a host is on loopback.
// Requests must name that address, or one of the hosts allowed. It serves excerpts
// if told to, or if only this machine can ask: an allowed host may be a proxy's.
func Serve(address string, allowed []string, w Watcher, excerpts bool, log *slog.Logger) (stop func(), err error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = "", address
	}
	host = cmp.Or(host, "127.0.0.1")
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("%w: give --listen a free PORT or HOST:PORT", err)
	}
	private := listener.Addr().(*net.TCPAddr).IP.IsLoopback() && len(allowed) == 0
	server := &http.Server{
		Handler: guard{host, allowed, Routes(w, excerpts || private)}, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	log.Info("listening", "url", "http://"+listener.Addr().String())
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the API has stopped", "error", err)
		}
	}()
	return func() { server.Close() }, nil
}

// A guard keeps out a web page that has pointed its own name at this server.
type guard struct {
	host    string
	allowed []string
	next    http.Handler
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if local := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); !g.admits(r.Host, local) {
		writeError(w, http.StatusMisdirectedRequest, "address this server by the host that it listens on, or name this one with --allow-host")
		return
	}
	g.next.ServeHTTP(w, r)
}

// admits ignores the port, which a tunnel may change and which tells no site from another.
func (g guard) admits(requested string, local *net.TCPAddr) bool {
	host, _, err := net.SplitHostPort(requested)
	if err != nil {
		host = strings.Trim(requested, "[]")
	}
	is := func(name string) bool { return strings.EqualFold(name, host) }
	return is(g.host) || local.IP.Equal(net.ParseIP(host)) || is("localhost") && local.IP.IsLoopback() || slices.ContainsFunc(g.allowed, is)
}
