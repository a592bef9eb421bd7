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
	"wordburst/pipeline/token"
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
	var report *burst.Report
	group, beside := errgroup.WithContext(ctx) // the detector takes only one core
	group.Go(func() (err error) { report, err = findBursts(beside, c.Corpus, settings); return err })
	group.Go(func() (err error) { summary, err = t.summarise(beside, c, math.MaxUint64); return err })
	if err := group.Wait(); err != nil {
		return err
	}
	found := burst.Strongest(report.Alerts())
	events, rows := burst.Events(found), burst.Table(found)
	if t.Excerpts {
		if err := t.quoter(c).Annotate(ctx, found); err != nil {
			return err
		}
		rows = append(rows, burst.ExcerptColumns(found)...)
	}
	t.noteRead(t.statsOf(c, summary.Length, summary.Distinct))
	t.noteBursts(report, len(found), len(events))
	figures := table.Table{table.Count("alerts", len(found)), table.Count("events", len(events))}
	return t.deliverTable(ctx, c, summary, rows, figures, func(page *tabular.Page) {
		page.ShowHead("Events, the least likely by habit first (times in UTC)", burst.Brief(events), pageRows)
	})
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

func (t *task) noteBursts(report *burst.Report, alerts, events int) {
	if report.Words <= report.WarmUp {
		t.notef("No alerts: the input ends within the warm-up of %s. Give more posts, or a lower --warm-up.", plural(report.WarmUp, "word"))
		return
	}
	watched := report.Words - report.WarmUp
	t.notef("%s (%s) in the %s after the warm-up; chance alone would raise at most %.3g.",
		plural(alerts, "alert"), plural(events, "event"), plural(watched, "word"), report.FalseAlerts*float64(watched)/1e6)
}

// findBursts shows a detector an archive's posts in order of arrival.
func findBursts(ctx context.Context, c *pipeline.Corpus, settings burst.Settings) (*burst.Report, error) {
	detector := burst.New(settings)
	detector.KeepAll()
	err := c.Collated(collate.Arrival).ReplayInFewWords(ctx, func(p pipeline.Passage, dictionary *token.Dictionary) error {
		detector.Add(p.Post, p.File, p.IDs, dictionary)
		return nil
	})
	return detector.Report(), err
}
