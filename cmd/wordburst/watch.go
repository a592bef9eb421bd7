package main

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/live"
	"wordburst/internal/live/api"
	"wordburst/internal/live/checkpoint"
	kafkasource "wordburst/internal/source/kafka"
	"wordburst/pipeline/fit"
	"wordburst/sink"
	"wordburst/sink/tabular"
)

type watchCommand struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"A kafka://HOST:PORT/TOPIC, a file or folder that grows, or - for standard input."`
	watchFlags
	laneFlags
	alertFlags
	readFlags
	fitFlags
	outputFlags
}

func (*watchCommand) Help() string {
	return `Each post counts once, across restarts and crashes. SIGTERM or Ctrl-C checkpoints and exits with status 0.

Examples:

	wordburst watch kafka://localhost:9092/posts --state state -o beta.tsv --listen 8080
	wordburst watch kafka://localhost:9092/posts --group forum -o kafka://localhost:9092/words
	wordburst watch ~/Maildir --state state --window 90d --every 10m -o recent.csv
	wordburst watch posts.jsonl --state state --once
	chat-client | wordburst watch - --state state -o beta.tsv`
}

func (*watchCommand) timeToStop() time.Duration { return live.LastOutputTime + 15*time.Second }

func (c *watchCommand) Run(ctx context.Context) error {
	allowGrowth(streamGrowth)
	config, err := c.configure(ctx, c.logger())
	if err != nil {
		return err
	} else if c.Group != "" {
		return c.joinGroup(ctx, config)
	}
	folder, err := checkpoint.OpenFolder(c.State)
	if err != nil {
		return err
	}
	defer folder.Close()
	config.Store = folder
	return c.watch(ctx, config)
}

func (c *watchCommand) watch(ctx context.Context, config live.Config) error {
	watcher, err := live.Open(ctx, config)
	if err != nil {
		return err
	}
	return c.serve(ctx, watcher, config.Log)
}

// A runner is a lone watcher, or a member of a group.
type runner interface {
	api.Watcher
	Run(context.Context) error
}

func (c *watchCommand) serve(ctx context.Context, watcher runner, log *slog.Logger) error {
	if c.Listen != "" {
		stop, err := api.Serve(c.Listen, c.AllowHost, api.Routes(watcher), log)
		if err != nil {
			return err
		}
		defer stop()
	}
	return watcher.Run(ctx)
}

// configure settles all but the store, and finds what is wrong before any work is done.
func (c *watchCommand) configure(ctx context.Context, log *slog.Logger) (config live.Config, err error) {
	config = live.Config{
		CheckpointEvery: c.CheckpointEvery.Duration, Fit: c.fitOptions(), AllWords: c.storesSummary(),
		Publish: c.publish, PublishEvery: c.Every.Duration, Log: log,
	}
	if err = c.checkUsage(); err != nil {
		return config, err
	}
	config.Feed, config.Identity.Input, err = c.openFeed(log)
	if err != nil {
		return config, err
	}
	config.Reading, err = c.pipelineOptions()
	if err != nil {
		return config, err
	}
	config.Selection, err = c.selection(c.rules())
	if err != nil {
		return config, err
	}
	config.Identity.Reading, config.Lane = c.reading(), c.laneSettings(config.Reading.Settings(true))
	c.topics.logger = log
	read := slices.Concat(c.Inputs, []string{c.Words, c.ExcludeWords})
	if err = c.check(read); err != nil {
		return config, err
	}
	config.Reject, err = c.openDeadLetters(ctx, log)
	if err != nil {
		return config, err
	}
	config.Lane.Bursts, config.Alerts, err = c.openAlerts(ctx, &c.kafkaFlags, log, slices.Concat(read, c.Outputs, []string{c.DeadLetter, c.Stats})...)
	return config, err
}

func (c *watchCommand) publish(ctx context.Context, r *live.Result) error {
	result := sink.Result{Table: fit.Table(r.Rows), Summary: r.Summary, Stats: r.Stats(), WantingLanes: live.Wanting(r.Lanes)}
	if address, err := broker.ParseAddress(c.Inputs[0]); err == nil {
		result.Offsets = map[string][]int64{address.String(): kafkasource.Offsets(r.Positions)}
	}
	stats := &runStats{Version: version(), Settings: c, Words: r.Summary.Length, Distinct: r.Summary.Distinct, Stats: result.Stats, Lanes: r.Lanes}
	sinks := c.sinks(func(w io.Writer, _ sink.Result) error { return tabular.Overview(w, r.Rows) })
	return sink.Write(ctx, result, append(stats.sinks(c.Stats), sinks...)...)
}
