package group

import (
	"context"
	"sync"
	"time"

	"wordburst/internal/live"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
)

const (
	// readerPatience is how long a request for the table waits for the checkpoints.
	readerPatience = 30 * time.Second
	// restTime keeps any number of readers from taking much time from counting.
	restTime = 500 * time.Millisecond
)

type latest struct {
	mu      sync.Mutex
	result  *live.Result
	edition string
	made    time.Time
}

func (m *Member) result(ctx context.Context, lanes []laneView) (*live.Result, error) {
	result, err := m.joiner.join(ctx, lanes)
	if err == nil {
		result.Rows = fit.Rows(result.Summary, m.config.Selection, m.config.Fit)
	}
	return result, err
}

// Config returns what its lanes run by.
func (m *Member) Config() live.Config { return m.config.Config }

// Latest returns the whole forum's result. If the checkpoints cannot be read, it is the last one made, with its time.
func (m *Member) Latest() *live.Result {
	c, lanes := &m.latest, m.lastSurvey()
	c.mu.Lock()
	defer c.mu.Unlock()
	if edition(lanes) != c.edition && time.Since(c.made) >= restTime {
		m.renewLatest(lanes)
	}
	return c.result
}

func (m *Member) renewLatest(lanes []laneView) {
	ctx, cancel := context.WithTimeout(context.Background(), readerPatience)
	defer cancel()
	c := &m.latest
	if result, err := m.result(ctx, lanes); err == nil {
		c.result, c.edition = result, edition(lanes)
	} else {
		m.config.Log.Error("the checkpoints could not be read; the API shows an older table", "error", err)
		if c.result == nil {
			c.result = &live.Result{Summary: &recur.Summary{Settings: m.settings.Lane.Text}}
		}
	}
	c.made = time.Now()
}
