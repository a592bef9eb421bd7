// Package live runs a lane on a feed without end. It reads the feed's streams in
// parallel, merges them by event time, and checkpoints and publishes as it goes.
package live

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"time"

	"wordburst/internal/live/alerts"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/lane"
	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/track"
	"wordburst/source"
)

// A Config says what a [Watcher] reads, keeps and writes.
type Config struct {
	Feed source.Feed
	// Archive, unless nil, can read the feed's records again.
	Archive source.Rereader
	// Server says, in messages, what answers for the feed.
	Server   string
	Identity checkpoint.Identity
	Reading  pipeline.Options
	Lane     lane.Settings
	// Inherit, unless nil, may bring the config into line with the settings that stored counts were made with.
	Inherit func(*Config, lane.Settings) error
	// Divide, unless nil, sets the bounds of a new group's lanes, all of which one member may come to hold.
	Divide func(settings *lane.Settings, lanes int)

	Store           Store
	CheckpointEvery time.Duration

	Selection fit.Selection
	Fit       fit.Options
	// AllWords keeps the rare words in the summaries that are published.
	AllWords bool
	// Publish gets each changed result, one at a time, once a checkpoint holds it.
	// After [broker.ErrUnreachable] it is tried again; any other error ends the run.
	// If it is nil, no results are made.
	Publish      func(context.Context, *Result) error
	PublishEvery time.Duration

	// Alerts, unless nil, gets the lane's burst alerts once a checkpoint holds them.
	Alerts alerts.Destination
	// QuoteAlerts adds subjects and excerpts to them.
	QuoteAlerts bool

	// Reject, unless nil, gets the bad records before they are counted, from several
	// goroutines. It returns how many of them it could not keep.
	Reject func(context.Context, []Rejection) (lost int)

	Log *slog.Logger
}

// quotePatience is the longest that reading posts again holds up a page or an alert.
const quotePatience = 10 * time.Second

// Quoter returns nil if the feed cannot be read again.
func (c Config) Quoter() burst.Quoter {
	if c.Archive == nil {
		return nil
	}
	return func(ctx context.Context, cited []track.Citation) (map[track.Citation]track.Line, error) {
		ctx, cancel := context.WithTimeout(ctx, quotePatience)
		defer cancel()
		return pipeline.Quote(ctx, c.Archive, c.Reading, cited)
	}
}

// ErrOvertaken is how a store or a feed ends a run, because another has counted further.
var ErrOvertaken = errors.New("a further checkpoint has appeared")

// A Store holds the latest checkpoint.
type Store interface {
	// Load returns nil if there is none.
	Load(ctx context.Context) (*checkpoint.Checkpoint, error)
	// Save replaces it with what write writes, whole or not at all. That has reached at.
	Save(ctx context.Context, at source.Positions, write func(io.Writer) error) error
	// String names it in messages.
	String() string
}

// A Rejection is a record that could not be read as a post.
type Rejection struct {
	source.Arrival
	Stream string
	Reason source.Reason
}
