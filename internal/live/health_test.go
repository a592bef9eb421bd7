package live_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/live"
	"wordburst/internal/live/api"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/lane"
	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/recur"
	"wordburst/source"
)

// A world is an input, a store and outputs, of which one at a time may be out of order.
type world struct {
	broken atomic.Value
	offset int64
}

func (w *world) hangWhile(part string) {
	for w.broken.Load() == part {
		time.Sleep(time.Second)
	}
}

func (w *world) failWhile(part string) error {
	if w.broken.Load() == part {
		return broker.ErrUnreachable
	}
	return nil
}

func (*world) Name() string   { return "7" }
func (*world) String() string { return "the store" }

func (w *world) Next(ctx context.Context) (source.Delivery, error) {
	time.Sleep(time.Second)
	w.hangWhile("input")
	w.offset++
	return source.Delivery{Moves: source.Positions{"7": {Offset: w.offset}}}, ctx.Err()
}

func (*world) Load(context.Context) (*checkpoint.Checkpoint, error) { return nil, nil }

func (w *world) Save(context.Context, source.Positions, func(io.Writer) error) error {
	w.hangWhile("store")
	return nil
}

func (w *world) Recall(context.Context, func(burst.Alert)) error { return w.failWhile("alerts") }
func (w *world) Write(context.Context, []burst.Alert) error      { return w.failWhile("alerts") }

func (w *world) config() live.Config {
	return live.Config{
		Feed: &fixedFeed{[]source.Stream{w}}, Store: w, Alerts: w, CheckpointEvery: 10 * time.Second, PublishEvery: 30 * time.Second, Log: slog.New(slog.DiscardHandler),
		Lane:    lane.Settings{Text: recur.Settings{Collation: "threads"}, Idle: time.Hour, OpenWords: 1, Remember: 1, Vocabulary: 1, Bursts: burst.Settings{FalseAlerts: 1, WarmUp: 200_000}},
		Publish: func(context.Context, *live.Result) error { return w.failWhile("output") },
	}
}

func expectHealth(t *testing.T, w *live.Watcher, status int, mention string) {
	t.Helper()
	answer := httptest.NewRecorder()
	api.Routes(w, false).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/healthz", nil))
	if answer.Code != status || !strings.Contains(answer.Body.String(), mention) {
		t.Errorf("got %d %s, want %d and %q", answer.Code, answer.Body, status, mention)
	}
}

func TestHealthNamesEachTroubleUntilItIsOver(t *testing.T) {
	for part, trouble := range map[string]string{
		"input": "the broker has not answered for ", "store": "checkpoints have stalled", "output": "an output is unavailable", "alerts": "an output is unavailable",
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			world, done := &world{}, make(chan error)
			config := world.config()
			config.Server = "the broker"
			if part == "store" { // fake time would stand still while a publisher waited for the store's lock
				config.PublishEvery = time.Hour
			}
			w, err := live.Open(ctx, config)
			if err != nil {
				t.Fatal(err)
			}
			expectHealth(t, w, http.StatusServiceUnavailable, "the broker has not answered yet")
			world.broken.Store(part)
			if part == "store" { // the first checkpoint must pass
				world.broken.Store("")
				time.AfterFunc(5*time.Second, func() { world.broken.Store(part) })
			}
			go func() { done <- w.Run(ctx) }()
			time.Sleep(2 * time.Minute)
			expectHealth(t, w, http.StatusServiceUnavailable, trouble)
			world.broken.Store("")
			time.Sleep(2 * time.Minute)
			expectHealth(t, w, http.StatusOK, `"ok":true`)
			stop()
			if <-done != nil {
				t.Error("the run failed")
			}
		})
	}
}
