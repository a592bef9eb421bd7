package run

import (
	"context"
	"math"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

func (t *task) bursts(ctx context.Context) error {
	settings, err := t.checkBursts(ctx)
	if err != nil {
		return err
	}
	return t.withCorpus(ctx, t.Inputs, purpose{}, func(c *corpus) error { return t.detect(ctx, c, settings) })
}

func (t *task) detect(ctx context.Context, c *corpus, settings burst.Settings) error {
	if !c.isArchive() {
		return pipeline.Usagef("bursts needs an archive of posts: running text and summaries have no authors or times")
	}
	var summary *recur.Summary
	report, err := c.burstsBeside(ctx, settings, func(ctx context.Context) (err error) {
		summary, err = t.summarise(ctx, c, math.MaxUint64)
		return err
	})
	if err != nil {
		return err
	}
	found := burst.Strongest(report.Alerts())
	t.noteRead(t.statsOf(c, summary.Length, summary.Distinct))
	t.noteBursts(report, len(found))
	figures := table.Table{table.Count("alerts", len(found))}
	return t.deliverTable(ctx, c, summary, burst.Table(found), figures, func(page *tabular.Page) {
		page.ShowHead("Bursts, the least likely by habit first (times in UTC)", burst.Brief(found), pageRows)
	})
}

// burstsBeside does other work while the detector takes its one core. It finds nil in what is no archive.
func (c *corpus) burstsBeside(ctx context.Context, settings burst.Settings, work func(context.Context) error) (found *burst.Report, err error) {
	group, ctx := errgroup.WithContext(ctx)
	if c.isArchive() {
		group.Go(func() (err error) { found, err = c.findBursts(ctx, settings); return err })
	}
	group.Go(func() error { return work(ctx) })
	err = group.Wait()
	return found, err
}

func (t *task) checkBursts(ctx context.Context) (burst.Settings, error) {
	settings, err := t.burstSettings()
	switch {
	case err != nil:
		return settings, err
	case t.Collation != collate.ByThread && t.Collation != collate.Arrival:
		return settings, pipeline.Usagef("bursts reads posts in order of arrival: leave out --collation")
	case t.out.StoresSummary():
		return settings, pipeline.Usagef("a .wbs file holds no alerts: give -o a table's file or a topic")
	}
	return settings, t.out.Check(ctx, t.Inputs)
}

func (t *task) noteBursts(report *burst.Report, found int) {
	if report.Words <= report.WarmUp {
		t.notef("No alerts: the input ends within the warm-up of %s. Give more posts, or a lower --warm-up.", plural(report.WarmUp, "word"))
		return
	}
	watched := report.Words - report.WarmUp
	t.notef("%s in the %s after the warm-up; chance alone would raise at most %.3g.",
		plural(found, "alert"), plural(watched, "word"), report.FalseAlerts*float64(watched)/1e6)
}

// findBursts shows a detector an archive's posts in order of arrival.
func (c *corpus) findBursts(ctx context.Context, settings burst.Settings) (*burst.Report, error) {
	detector := burst.New(settings)
	detector.KeepAll()
	err := c.Collated(collate.Arrival).Replay(ctx, func(p pipeline.Passage) error {
		detector.Add(p.Post, p.IDs, c.Dictionary)
		return nil
	})
	return detector.Report(), err
}
