package main

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/live/alerts"
	"wordburst/internal/pipeline/burst"
)

// burstFlags say when a burst is an alert.
type burstFlags struct {
	FalseAlerts float64 `json:"false-alerts" group:"Bursts:" default:"1" placeholder:"RATE" help:"Allow this many false alerts in a million words (default: 1)."`
	WarmUp      int64   `json:"warm-up" group:"Bursts:" default:"200000" placeholder:"WORDS" help:"Raise no alert in this many first words (default: 200000)."`
}

func (f *burstFlags) burstSettings() (burst.Settings, error) {
	settings := burst.Settings{FalseAlerts: f.FalseAlerts, WarmUp: f.WarmUp}
	if !settings.Valid() {
		return settings, usagef("--false-alerts must be above 0 and at most %d, and --warm-up not negative", burst.MaxFalseAlerts)
	}
	return settings, nil
}

// alertFlags are a live run's.
type alertFlags struct {
	Alerts string `json:"-" group:"Bursts:" placeholder:"FILE|TOPIC" help:"Append alerts to this file as JSON Lines, or send them to this kafka://HOST:PORT/TOPIC."`
	burstFlags
	NoBursts bool `json:"no-bursts" group:"Bursts:" help:"Do not look for bursts, and forget what was learnt for them."`
}

// alertPatience is the longest that an alert topic's outage holds up the next checkpoint.
const alertPatience = 5 * time.Second

// openAlerts returns no destination without --alerts. others are the run's other files and topics.
func (f *alertFlags) openAlerts(ctx context.Context, kafka *kafkaFlags, log *slog.Logger, others ...string) (burst.Settings, alerts.Destination, error) {
	settings, err := f.burstSettings()
	switch {
	case err != nil:
		return settings, nil, err
	case f.NoBursts && f.Alerts != "":
		return settings, nil, usagef("--no-bursts leaves nothing for --alerts: give one of them")
	case f.NoBursts:
		return burst.Settings{}, nil, nil
	case f.Alerts == "":
		return settings, nil, nil
	}
	to, err := f.destination(kafka, log, others)
	if err == nil {
		err = to.Recall(ctx, func(burst.Alert) {}) // finds a foreign file or a wrong password before the work
	}
	return settings, to, err
}

func (f *alertFlags) destination(kafka *kafkaFlags, log *slog.Logger, others []string) (alerts.Destination, error) {
	if f.Alerts == "-" || slices.Contains(others, f.Alerts) || namesTopic(others, f.Alerts) {
		return nil, usagef("--alerts needs a file or topic of its own")
	} else if !broker.IsAddress(f.Alerts) {
		return &alerts.File{Path: f.Alerts}, checkPaths(others, f.Alerts)
	}
	topic, err := kafka.openTopic(f.Alerts, alertPatience, log)
	return alerts.Topic{Topic: topic}, err
}
