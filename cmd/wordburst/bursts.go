package main

import (
	"context"
	"math"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

type burstsCommand struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"Archives of posts: files, folders, kafka://HOST:PORT/TOPIC, or - for standard input."`
	burstFlags
	readFlags
	outputFlags
}

func (*burstsCommand) Help() string {
	return `The posts are replayed in order of time through the detector that watch runs. One author or one repeated text cannot raise an alert.

Examples:

	wordburst bursts list.mbox
	wordburst bursts archive/ --false-alerts 0.01 -o bursts.csv`
}

func (c *burstsCommand) Run(ctx context.Context) error {
	settings, err := c.checkUsage()
	if err != nil {
		return err
	}
	return c.withInput(ctx, c.Inputs, purpose{}, func(ctx context.Context, in *input) error { return c.detect(ctx, in, settings) })
}

func (c *burstsCommand) detect(ctx context.Context, in *input, settings burst.Settings) error {
	if !in.isArchive() {
		return usagef("bursts needs an archive of posts: running text and summaries have no authors or times")
	}
	var summary *recur.Summary
	report, err := in.burstsBeside(ctx, settings, func(ctx context.Context) (err error) {
		summary, err = in.summarise(ctx, math.MaxUint64)
		return err
	})
	if err != nil {
		return err
	}
	found := burst.Strongest(report.Alerts())
	result, stats := in.findings(c, summary, burst.Table(found), table.Table{table.Count("alerts", len(found))})
	stats.note()
	noteBursts(report, len(found))
	return c.deliver(ctx, result, stats, func(page *tabular.Page) {
		page.ShowHead("Bursts, the least likely by habit first (times in UTC)", burst.Brief(found), pageRows)
	})
}

// burstsBeside does other work while the detector takes its one core. It finds nil in what is no archive.
func (in *input) burstsBeside(ctx context.Context, settings burst.Settings, work func(context.Context) error) (found *burst.Report, err error) {
	group, ctx := errgroup.WithContext(ctx)
	if in.isArchive() {
		group.Go(func() (err error) { found, err = in.Bursts(ctx, settings); return err })
	}
	group.Go(func() error { return work(ctx) })
	err = group.Wait()
	return found, err
}

func (c *burstsCommand) checkUsage() (burst.Settings, error) {
	settings, err := c.burstSettings()
	switch {
	case err != nil:
		return settings, err
	case c.Collation != collate.ByThread && c.Collation != collate.Arrival:
		return settings, usagef("bursts reads posts in order of arrival: leave out --collation")
	case c.storesSummary():
		return settings, usagef("a .wbs file holds no alerts: give -o a table's file or a topic")
	}
	return settings, c.check(c.Inputs)
}

func noteBursts(report *burst.Report, found int) {
	if report.Words <= report.WarmUp {
		notef("No alerts: the input ends within the warm-up of %s. Give more posts, or a lower --warm-up.", plural(report.WarmUp, "word"))
		return
	}
	watched := report.Words - report.WarmUp
	notef("%s in the %s after the warm-up; chance alone would raise at most %.3g.",
		plural(found, "alert"), plural(watched, "word"), report.FalseAlerts*float64(watched)/1e6)
}
