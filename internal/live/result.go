package live

import (
	"log/slog"
	"sync"
	"time"

	"wordburst/internal/live/lane"
	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// A Result is the table at one moment, as if all open threads had closed then. It must not be changed.
type Result struct {
	Time       time.Time
	Summary    *recur.Summary
	Rows       []fit.Row
	Counts     lane.Counts
	Positions  source.Positions
	Dictionary *token.Dictionary // nil in a group
	// Lanes are, in a group, the lanes that were joined. Some may be stale or missing.
	Lanes []source.StreamStatus
}

func (w *Watcher) result(m moment, allWords bool) *Result {
	minCount := w.config.Selection.MinCount
	if allWords {
		minCount = 0
	}
	summary, counts := m.Result(minCount)
	return &Result{Time: m.time, Summary: summary, Rows: fit.Rows(summary, w.config.Selection, w.config.Fit), Counts: counts, Positions: m.positions, Dictionary: w.dictionary.Load()}
}

// Log announces that a result is being written.
func (r *Result) Log(log *slog.Logger, lag int64) {
	c := r.Counts
	log.Info("writing the outputs", "posts_read", c.PostsRead, "posts_used", c.PostsUsed, "dropped", c.Dropped,
		"words", r.Summary.Length, "rows", len(r.Rows), "lag", lag)
	if wanting := source.Wanting(r.Lanes); len(wanting) > 0 {
		log.Warn("the table is not the whole forum's", "lanes", wanting)
	}
	if c.ClosedEarly > 0 || c.ForgottenWords > 0 {
		log.Warn("the bounds --open-words or --vocabulary have been reached", "threads_closed_early", c.ClosedEarly, "forgotten_words", c.ForgottenWords)
	}
	if len(r.Rows) == 0 {
		log.Info("the table has no rows yet; see --min-count")
	}
}

// restTime is the least pause between results made on demand, so that no number
// of readers can take much time from counting.
const restTime = 200 * time.Millisecond

type cache struct {
	mu      sync.Mutex
	result  *Result
	version int64
	made    time.Time
}

// Latest returns the current result, or one that was finished a moment ago.
func (w *Watcher) Latest() *Result {
	c := &w.latest
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.made) >= restTime && c.version != w.currentVersion() {
		m := w.capture()
		c.result, c.version = w.result(m, false), m.version
		c.made = time.Now()
	}
	return c.result
}

// Config returns what it runs by, with what it has inherited.
func (w *Watcher) Config() Config { return w.config }

// Bursts is cheap. It returns nil if bursts are not looked for.
func (w *Watcher) Bursts() *burst.Report {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.lane.Bursts()
}

func (w *Watcher) currentVersion() int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.version
}
