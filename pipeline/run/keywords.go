package run

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"wordburst/internal/pipeline/keyword"
	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

// A ranking is of keywords or of phrases.
type ranking struct {
	noun, column, title string
	rank                func(ctx context.Context, s *study.Study, chosen fit.Selection, top int) ([]keyword.Keyword, error)
	needsText           bool
}

// defaultTop is past what anyone reads, and spares the fits of a long tail.
const defaultTop = 1000

func (t *task) keywords(ctx context.Context) error {
	return t.rank(ctx, ranking{"keyword", "word", "Keywords", keyword.Words, false})
}

func (t *task) phrases(ctx context.Context) error {
	return t.rank(ctx, ranking{"phrase", "phrase", "Phrases", keyword.Phrases, true})
}

func (t *task) rank(ctx context.Context, r ranking) error {
	if err := t.checkFiles(ctx); err != nil {
		return err
	}
	return t.withCorpus(ctx, t.Inputs, purpose{replays: r.needsText || t.By != ""}, func(c *corpus) error {
		switch {
		case t.By != "":
			return t.rankSlices(ctx, c, r)
		case r.needsText && c.Corpus == nil:
			return pipeline.Usagef("%ss: %w", r.noun, study.ErrNoPositions)
		}
		return t.rankWhole(ctx, c, r)
	})
}

func (t *task) rankWhole(ctx context.Context, c *corpus, r ranking) error {
	summary, selection, err := t.count(ctx, c, t.MinCount, t.choice())
	if err != nil {
		return err
	}
	s := t.unfitted(summary, c.Corpus)
	rows, err := t.tabulateRanking(ctx, s, selection, r)
	if err != nil {
		return err
	}
	t.noteRanking(s, r, rows.Len())
	return t.deliverTable(ctx, c, summary, rows, table.Table{table.Count(r.noun+"s", rows.Len())}, func(page *tabular.Page) {
		page.ShowHead(r.title+" (used much, and in bursts)", rows, cmp.Or(int(t.Top), pageRows))
	})
}

func (t *task) tabulateRanking(ctx context.Context, s *study.Study, chosen fit.Selection, r ranking) (table.Table, error) {
	best, err := r.rank(ctx, s, chosen, cmp.Or(int(t.Top), defaultTop))
	return keyword.Table(s, r.column, best), err
}

func (t *task) rankSlices(ctx context.Context, c *corpus, r ranking) error {
	var tables, digests []table.Table
	whole, err := t.eachUnfittedSlice(ctx, c, func(name string, s *study.Study, chosen fit.Selection) (bool, error) {
		rows, err := t.tabulateRanking(ctx, s, chosen, r)
		if err != nil || rows.Len() == 0 {
			return false, err
		}
		best := table.Column{Name: r.noun + "s", Kind: table.Text, Texts: []string{strings.Join(rows.Head(cmp.Or(int(t.Top), 8))[0].Texts, ", ")}}
		tables, digests = append(tables, rows.Labelled("slice", name)), append(digests, table.Table{best}.Labelled("slice", name))
		return true, nil
	})
	if err != nil {
		return err
	}
	rows := table.Stack(tables...)
	return t.deliverTable(ctx, c, whole, rows, nil, func(page *tabular.Page) {
		page.Show(r.title+" by "+string(t.By), table.Stack(digests...))
		page.ReferToFile(rows.Len())
	})
}

func (t *task) noteRanking(s *study.Study, r ranking, found int) {
	if s.Summary.NoStops {
		t.notef("The summary is of an earlier format, which did not count punctuation, so the scores go without it.")
	}
	if why := s.Lacks("authors"); why != nil && !errors.Is(why, study.ErrNoPosts) {
		t.notef("Left out authors and top_author_share, so no flood is discounted: %v.", why)
	}
	switch {
	case found == 0:
		t.notef("No %ss: none that is used %d times (--min-count) comes in bursts.", r.noun, t.MinCount)
	case t.Top == 0 && found == defaultTop:
		t.notef("The best %s; --top gives more.", plural(found, r.noun))
	}
}
