package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"wordburst/pipeline"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

func (t *task) analyze(ctx context.Context) error {
	if err := cmp.Or(t.checkMeasures(), t.checkFiles(ctx)); err != nil {
		return err
	}
	replays := t.By != "" || t.showsWords() || t.query().NeedsPositions()
	return t.withCorpus(ctx, t.Inputs, purpose{replays: replays}, func(c *corpus) error { return t.analyzeCorpus(ctx, c) })
}

var dispersionColumns = []string{"dp", "dp_norm", "juilland_d"}

func (t *task) checkMeasures() error {
	if t.Table != "words" && (t.Diagnostics || len(t.Columns) > 0) {
		return pipeline.Usagef("--diagnostics and --columns belong to the table of words, not to --table %s", t.Table)
	} else if err := study.CheckColumns(t.Columns); err != nil {
		return pipeline.Usagef("--columns: %w", err)
	} else if err := study.Parts(t.Parts).Validate(); err != nil {
		return pipeline.Usagef("--parts: %w", err)
	}
	return nil
}

func (t *task) query() study.Query {
	q := study.Query{Table: t.Table, Columns: t.Columns, Window: t.WindowWords, Memory: cmp.Or(int64(t.Memory), pipeline.DefaultMemory)}
	if t.Diagnostics && len(t.Columns) == 0 {
		q.Columns = study.Diagnostics()
	}
	return q
}

// asksOnlyForFits reports whether the table is that of words, with just its usual columns.
func (t *task) asksOnlyForFits() bool {
	return t.Table == "words" && len(t.query().Columns) == 0
}

// analyzeCorpus fits the words of an open input, and writes all outputs.
func (t *task) analyzeCorpus(ctx context.Context, c *corpus) error {
	if t.asksOnlyForFits() && !t.showsWords() {
		t.omitSums(c)
	}
	if t.By != "" {
		return t.analyzeSlices(ctx, c)
	}
	s, err := t.study(ctx, c, t.choice().naming(t.Word))
	if err != nil {
		return err
	} else if _, err := t.findWords(s, t.Word); err != nil {
		return err
	}
	rows, err := t.tabulate(ctx, s)
	if err != nil {
		return err
	}
	t.noteMeasures(s, rows)
	figures, err := t.figureRow(ctx, s)
	if err != nil {
		return err
	}
	draw := func(page *tabular.Page) { t.drawAnalysis(page, s, rows, figures) }
	if t.showsWords() {
		var words tabular.Page
		if err := words.ShowWords(ctx, s); err != nil {
			return err
		}
		draw = func(page *tabular.Page) { *page = words }
	}
	return t.deliverTable(ctx, c, s.Summary, rows, figures, draw)
}

func (t *task) tabulate(ctx context.Context, s *study.Study) (table.Table, error) {
	s.Options.Parts = study.Parts(t.Parts)
	rows, err := s.Table(ctx, t.query())
	if _, unmet := errors.AsType[study.Refusal](err); unmet {
		return nil, pipeline.Usagef("--table %s: %w", t.Table, err)
	}
	return rows, err
}

func (t *task) figureRow(ctx context.Context, s *study.Study) (table.Table, error) {
	if !t.Diagnostics && t.Table != "figures" {
		return nil, nil
	}
	figures, err := s.Figures(ctx)
	return figures.Table(), err
}

func (t *task) noteMeasures(s *study.Study, rows table.Table) {
	t.noteLeftOut(s, t.query().Columns)
	if rows.Select(dispersionColumns...) != nil && t.By == "" {
		n, kind := s.DescribeParts()
		t.notef("Dispersion is over %s (%s; see --parts).", plural(n, "part"), kind)
	}
	if t.Table == "figures" && s.Text() == nil && s.Summary.Settings.MinPosts > 0 {
		t.notef("Left out the lengths of posts and threads: %v.", study.ErrNoPositions)
	}
}

func (t *task) analyzeSlices(ctx context.Context, c *corpus) error {
	var tables, digests []table.Table
	whole, err := t.eachSlice(ctx, c, func(name string, s *study.Study) error {
		rows, err := t.tabulate(ctx, s)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		} else if len(tables) == 0 || !slices.Equal(rows.Names(), tables[0][1:].Names()) {
			t.noteMeasures(s, rows)
		}
		tables, digests = append(tables, rows.Labelled("slice", name)), append(digests, digest(s).Labelled("slice", name))
		return nil
	})
	if err != nil {
		return err
	}
	rows := table.Stack(tables...)
	return t.deliverTable(ctx, c, whole, rows, nil, func(page *tabular.Page) { t.drawSlices(page, rows, table.Stack(digests...)) })
}
