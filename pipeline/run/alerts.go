package run

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/live/alerts"
	"wordburst/internal/pipeline/burst"
	"wordburst/internal/topics"
	"wordburst/pipeline"
	"wordburst/sink/output"
)

func (t *task) burstSettings() (burst.Settings, error) {
	settings := burst.Settings{FalseAlerts: t.FalseAlerts, WarmUp: t.WarmUp}
	if !settings.Valid() {
		return settings, pipeline.Usagef("--false-alerts must be above 0 and at most %d, and --warm-up not negative", burst.MaxFalseAlerts)
	}
	return settings, nil
}

// alertPatience is the longest that an alert topic's outage holds up the next checkpoint.
const alertPatience = 5 * time.Second

// openAlerts returns no destination without --alerts. others are the run's other files and topics.
func (t *task) openAlerts(ctx context.Context, log *slog.Logger, others ...string) (burst.Settings, alerts.Destination, error) {
	settings, err := t.burstSettings()
	switch {
	case err != nil:
		return settings, nil, err
	case t.NoBursts && t.Alerts != "":
		return settings, nil, pipeline.Usagef("--no-bursts leaves nothing for --alerts: give one of them")
	case t.NoBursts:
		return burst.Settings{}, nil, nil
	case t.Alerts == "":
		return settings, nil, nil
	}
	to, err := t.alertDestination(log, others)
	if err == nil {
		err = to.Recall(ctx, func(burst.Alert) {}) // finds a foreign file or a wrong password before the work
	}
	return settings, to, err
}

func (t *task) alertDestination(log *slog.Logger, others []string) (alerts.Destination, error) {
	if t.Alerts == "-" || slices.Contains(others, t.Alerts) || topics.Contain(others, t.Alerts) {
		return nil, pipeline.Usagef("--alerts needs a file or topic of its own")
	} else if !broker.IsAddress(t.Alerts) {
		return &alerts.File{Path: t.Alerts}, output.CheckPaths(others, t.Alerts)
	}
	topic, err := topics.Open(t.Alerts, &t.Settings, alertPatience, log)
	return alerts.Topic{Topic: topic}, err
}
