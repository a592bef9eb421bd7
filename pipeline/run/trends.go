package run

import (
	"cmp"
	"context"
	"fmt"

	"wordburst/internal/pipeline/trend"
	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

var periodUnits = map[pipeline.Slicing]trend.Unit{pipeline.ByYear: trend.Year, pipeline.ByMonth: trend.Month}

func (t *task) trends(ctx context.Context) error {
	if err := cmp.Or(t.checkFDR(), t.checkFiles(ctx)); err != nil {
		return err
	}
	return t.withCorpus(ctx, t.Inputs, purpose{}, func(c *corpus) error { return t.findTrends(ctx, c) })
}

func (t *task) checkFDR() error {
	if !(t.FDR > 0 && t.FDR < 1) {
		return pipeline.Usagef("--fdr must lie between 0 and 1")
	}
	return nil
}

func (t *task) findTrends(ctx context.Context, c *corpus) error {
	if c.Corpus == nil {
		return pipeline.Usagef("trends: %w", study.ErrNoPositions)
	} else if !c.HasPosts() {
		return pipeline.Usagef("trends needs an archive of dated posts, not running text")
	}
	t.omitSums(c)
	summary, selection, err := t.count(ctx, c, t.MinCount, t.choice())
	if err != nil {
		return err
	}
	t.begin(Recounting)
	s := t.unfitted(summary, c.Corpus)
	phrases, err := s.Phrases(ctx, selection)
	if err != nil {
		return err
	}
	var words []*recur.Word
	for _, all := range [][]recur.Word{summary.Words, phrases} {
		for i := range all {
			if selection.Has(&all[i]) {
				words = append(words, &all[i])
			}
		}
	}
	text := s.Text()            // while the summary still has its words
	if !t.out.StoresSummary() { // the test needs no gaps, and the positions need their memory
		for i := range summary.Words {
			summary.Words[i].Gaps = nil
		}
		summary.Words = nil
	}
	found, err := trend.Find(ctx, text, words, trend.Options{Unit: periodUnits[t.By], MinCount: t.MinCount, FDR: t.FDR})
	if err != nil {
		return fmt.Errorf("--by %s: %w", t.By, err)
	}
	if undated := c.account.UndatedPosts; undated > 0 {
		t.notef("In no period, for lack of a time: %s.", plural(undated, "post"))
	}
	t.notef("%s in %s over %s, at a false discovery rate of %v.",
		plural(len(found.Changes), "change"), plural(found.Tests, "test"), plural(len(found.Periods), string(t.By)), t.FDR)
	rows := trend.Table(found.Changes)
	figures := table.Table{table.Count("periods", len(found.Periods)), table.Count("tests", found.Tests), table.Count("changes", rows.Len())}
	return t.deliverTable(ctx, c, summary, rows, figures, func(page *tabular.Page) {
		if rows.Len() <= pageRows {
			page.Show("Changes (rates are per million words)", rows.Select("word", "change", "period_a", "period_b", "rate_a", "rate_b", "d_authors_b", "q"))
			return
		}
		page.Show("Changes from the "+string(t.By)+" before", trend.Digest(found.Changes))
		page.ReferToFile(rows.Len())
	})
}
