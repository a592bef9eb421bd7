package run

import (
	"context"
	"errors"

	"wordburst/internal/pipeline/keyword"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

func (t *task) keywords(ctx context.Context) error {
	if err := t.checkFiles(ctx); err != nil {
		return err
	}
	return t.withCorpus(ctx, t.Inputs, purpose{replays: true}, func(c *corpus) error { return t.rank(ctx, c) })
}

func (t *task) rank(ctx context.Context, c *corpus) error {
	// The word lists choose the keywords, not what they are set against.
	s, err := t.study(ctx, c, choice{minCount: t.MinCount})
	if err != nil {
		return err
	}
	selection, err := t.choice().selection(s.Summary.Settings.Rules)
	if err != nil {
		return err
	}
	words, err := keyword.Rank(ctx, s, selection)
	if err != nil {
		return err
	}
	t.noteKeywords(s, len(words))
	rows, shown := keyword.Table(s, words), pageRows
	if t.Top > 0 {
		rows, shown = rows.Head(int(t.Top)), int(t.Top)
	}
	figures := table.Table{table.Count("rows", len(s.Rows)), table.Count("keywords", len(words))}
	return t.deliverTable(ctx, c, s.Summary, rows, figures, func(page *tabular.Page) {
		page.ShowHead("Keywords (score: how far β is surely below that of words as frequent)", rows, shown)
	})
}

func (t *task) noteKeywords(s *study.Study, found int) {

	if why := s.Lacks("authors"); why != nil && !errors.Is(why, study.ErrNoPosts) {
		t.notef("Left out authors and top_author_share, so no flood is discounted: %v.", why)
	}
	t.notef("%s among %s.", plural(found, "keyword"), plural(len(s.Rows), "frequent word"))
	if found == 0 && len(s.Rows) > 0 {
		t.notef("No word is surely burstier than others of its frequency. Give more text, or a lower --min-count.")
	}
}
