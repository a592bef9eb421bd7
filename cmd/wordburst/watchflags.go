package main

import (
	"log/slog"
	"os"
	"slices"
	"strings"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/live/lane"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
)

// watchFlags say how a live run starts, saves and shows itself. The counts do not depend on them.
type watchFlags struct {
	State           string   `json:"-" group:"Watching:" placeholder:"DIR" help:"Keep the checkpoint in this folder, and go on from it. Required, unless there is a --group."`
	Group           string   `json:"-" group:"Watching:" placeholder:"NAME" help:"Share a topic keyed by thread with the other members of this consumer group, and keep the checkpoints in Kafka. With --state, move its counts into the group."`
	SessionTimeout  period   `json:"-" group:"Watching:" default:"20s" placeholder:"PERIOD" help:"Give a member's partitions to the others once it has been silent this long (default: 20s)."`
	From            origin   `json:"from" group:"Watching:" default:"beginning" placeholder:"WHERE" help:"Start a first run at the beginning (default), the end, or a date or time."`
	Once            bool     `json:"-" group:"Watching:" help:"Catch up, write the outputs and exit."`
	Every           period   `json:"-" group:"Watching:" default:"1m" placeholder:"PERIOD" help:"Write the outputs this often, if they have changed (default: 1m)."`
	CheckpointEvery period   `json:"-" group:"Watching:" default:"10s" placeholder:"PERIOD" help:"Checkpoint this often (default: 10s)."`
	DeadLetter      string   `json:"-" group:"Watching:" placeholder:"TOPIC" help:"Copy bad records to this kafka://HOST:PORT/TOPIC."`
	Listen          string   `json:"-" group:"Watching:" placeholder:"[HOST:]PORT" help:"Serve the dashboard, the JSON API, /healthz and /metrics; on loopback unless HOST is given."`
	AllowHost       []string `json:"-" group:"Watching:" placeholder:"NAME" help:"Also answer requests addressed to this host name."`
	LogFormat       string   `json:"-" group:"Watching:" enum:"text,json" default:"text" placeholder:"text|json" help:"Format of the log on standard error."`
}

func (f *watchFlags) logger() *slog.Logger {
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, nil))
}

// laneFlags shape the counts, so a checkpoint holds a run to them.
type laneFlags struct {
	Window     period `json:"window,omitzero" group:"Live counts:" placeholder:"PERIOD" help:"Count only this much of the latest event time, such as 90d (default: all time)."`
	ThreadIdle period `json:"thread-idle" group:"Live counts:" default:"14d" placeholder:"PERIOD" help:"Close a thread that has been idle this long in event time (default: 14d)."`
	OpenWords  int    `json:"open-words" group:"Live counts:" default:"4000000" help:"Past this size of the open threads, close the idlest early."`
	Remember   int    `json:"remember" group:"Live counts:" default:"500000" help:"Recognise a repeat of any of this many latest posts."`
	Vocabulary int    `json:"vocabulary" group:"Live counts:" default:"1000000" help:"Past this many distinct words, forget the rarest quarter."`
}

func (f *laneFlags) laneSettings(text recur.Settings) lane.Settings {
	return lane.Settings{
		Text: text, Idle: f.ThreadIdle.Duration, Window: f.Window.Duration,
		OpenWords: f.OpenWords, Remember: f.Remember, Vocabulary: f.Vocabulary,
	}
}

func (c *watchCommand) checkUsage() error {
	switch {
	case len(c.Inputs) != 1:
		return usagef("watch takes one input: a topic, a file, a folder, or - for standard input")
	case c.State == "" && c.Group == "":
		return usagef("watch needs --state DIR, a folder for its checkpoint, or for a topic --group NAME")
	case c.Group != "" && !broker.IsAddress(c.Inputs[0]):
		return usagef("--group shares a topic: name one, or use --state DIR alone")
	case slices.ContainsFunc([]string{c.Inputs[0], c.DeadLetter, c.Alerts}, namesLedger):
		return usagef("a topic of a group's checkpoints serves nothing else: name another, or read it with analyze")
	case c.Collation != collate.ByThread && c.Collation != collate.IntraThread:
		return usagef("--collation %s needs the whole archive: watch takes threads or intra-thread", c.Collation)
	case c.DropOutliers:
		return usagef("--drop-outliers needs the whole archive: leave it out, or use analyze")
	case !c.laneSettings(recur.Settings{}).Valid():
		return usagef("--open-words, --remember and --vocabulary must be above 0, and --window at least 1s")
	case namesTopic(slices.Concat(c.Inputs, c.Outputs), c.DeadLetter):
		return usagef("--dead-letter needs a topic of its own")
	}
	return nil
}

// reading returns the settings that decide which posts a record gives.
func (f *readFlags) reading() map[string]string {
	set := func(values []string) string { return strings.Join(slices.Sorted(slices.Values(values)), " ") }
	date := func(m moment) string {
		if m.IsZero() {
			return ""
		}
		return m.UTC().Format(time.RFC3339Nano)
	}
	return map[string]string{
		"input-format": f.InputFormat, "encoding": strings.ToLower(f.Encoding), "since": date(f.Since), "until": date(f.Until),
		"where": set(f.Where), "field": set(f.Field), "include": set(f.Include), "exclude": set(f.Exclude),
	}
}
