package run

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
)

// checkFiles finds a wrong word list or output before the work, not after. sources are further files to be read.
func (t *task) checkFiles(ctx context.Context, sources ...string) error {
	if err := t.out.Check(ctx, slices.Concat(t.Inputs, sources, []string{t.Words, t.ExcludeWords})); err != nil {
		return err
	}
	_, err := t.choice().naming(t.Word).selection(t.Rules())
	return err
}

// count summarises an input, and says what was read. A stored summary needs the rare words too.
func (t *task) count(ctx context.Context, c *corpus, minCount uint64, words choice) (*recur.Summary, fit.Selection, error) {
	if t.out.StoresSummary() {
		minCount = 0
	}
	summary, err := t.summarise(ctx, c, minCount)
	if err != nil {
		return nil, fit.Selection{}, err
	}
	t.noteRead(t.statsOf(c, summary.Length, summary.Distinct))
	selection, err := words.selection(summary.Settings.Rules)
	return summary, selection, err
}

// study counts and fits an open input.
func (t *task) study(ctx context.Context, c *corpus, words choice) (*study.Study, error) {
	summary, selection, err := t.count(ctx, c, words.minCount, words)
	if err != nil {
		return nil, err
	}
	var text study.Recounter
	if c.Corpus != nil {
		text = c.Corpus
	}
	s := study.New(summary, text, selection, study.Options{Fit: t.Fit()})
	if len(words.named) == 0 { // findWords explains those
		t.noteRows(summary, selection, s.Rows)
	}
	return s, nil
}

// eachSlice studies the slices of an open input in turn, and returns the summary of the whole.
func (t *task) eachSlice(ctx context.Context, c *corpus, visit func(string, *study.Study) error) (*recur.Summary, error) {
	if c.Corpus == nil {
		return nil, pipeline.Usagef("--by: %w", study.ErrNoPositions)
	} else if err := c.CanSlice(t.By); err != nil {
		return nil, pipeline.Usagef("--by: %w", err)
	}
	t.begin(Recounting)
	whole, selection, err := t.count(ctx, c, math.MaxUint64, t.choice().naming(t.Word))
	if err != nil {
		return nil, err
	}
	all, err := c.Slices(t.By)
	if err != nil {
		return nil, err
	}
	rowless, err := studySlices(ctx, all, selection, study.Options{Fit: t.Fit()}, visit)
	if len(rowless) > 0 && err == nil {
		t.notef("No rows for %d of %s, where no chosen word is used %d times (--min-count): %s", len(rowless),
			plural(len(all), "slice"), selection.MinCount, listSome(rowless))
	}
	return whole, err
}

// noteRows says why a table has fewer rows than the user may expect.
func (t *task) noteRows(summary *recur.Summary, selection fit.Selection, rows []fit.Row) {
	missing := maps.Clone(selection.Only)
	for _, row := range rows {
		delete(missing, row.Text)
	}
	maps.DeleteFunc(missing, func(word string, _ bool) bool { return selection.Except[word] })
	var odd []string
	for _, entry := range slices.Sorted(maps.Keys(missing)) {
		if len(summary.Settings.Rules.Words([]byte(entry))) != 1 {
			odd = append(odd, entry)
			delete(missing, entry)
		}
	}
	if len(odd) > 0 {
		t.notef("No row for %s of --words, not one word as they are counted (see --numbers): %s", plural(len(odd), "line"), listSome(odd))
	}
	switch names := slices.Sorted(maps.Keys(missing)); {
	case len(names) > 0:
		t.notef("No row for %s of --words, used fewer than %d times (--min-count): %s", plural(len(names), "word"),
			selection.MinCount, listSome(names))
	case len(rows) > 0, len(odd) > 0:
	case slices.ContainsFunc(summary.Words, func(w recur.Word) bool { return w.Count >= selection.MinCount }):
		t.notef("No rows: --words and --exclude-words leave none.")
	default:
		t.notef("No rows: the text is too short for any word to be used %d times. Give more text, or a lower --min-count.", selection.MinCount)
	}
}

// noteLeftOut names the columns that the input cannot give, by reason.
func (t *task) noteLeftOut(s *study.Study, columns []string) {
	var reasons []string
	names := map[string][]string{}
	for _, name := range columns {
		if why := s.Lacks(name); why != nil {
			reasons, names[why.Error()] = append(reasons, why.Error()), append(names[why.Error()], name)
		}
	}
	slices.Sort(reasons)
	for _, why := range slices.Compact(reasons) {
		t.notef("Left out %s: %s.", strings.Join(names[why], ", "), why)
	}
}

// studySlices gives visit the study of each slice that has rows, and returns the names of the others.
func studySlices(
	ctx context.Context, all []pipeline.Slice, selection fit.Selection, options study.Options, visit func(string, *study.Study) error,
) (rowless []string, err error) {
	for _, slice := range all {
		summary := &recur.Summary{}
		if slice.Words >= max(1, selection.MinCount) { // counting costs the whole vocabulary, however short the slice
			if summary, err = slice.Summarise(ctx, selection.MinCount); err != nil {
				return nil, err
			}
		}
		if s := study.New(summary, slice.Corpus, selection, options); len(s.Rows) == 0 {
			rowless = append(rowless, slice.Name)
		} else if err := visit(slice.Name, s); err != nil {
			return nil, err
		}
	}
	return rowless, nil
}
