package run

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/pipeline/track"
)

// checkFiles finds a wrong word list or output before the work, not after. sources are further files to be read.
func (t *task) checkFiles(ctx context.Context, sources ...string) error {
	if err := t.out.Check(ctx, slices.Concat(t.Inputs, sources, []string{t.Words, t.ExcludeWords, t.Lemmas})); err != nil {
		return err
	}
	_, err := t.choice().naming(t.Word).selection(t.Rules())
	return err
}

// wanted returns the words that a summary needs: those that may get rows, and those of the phrases that may.
func (t *task) wanted(minCount uint64, words choice) (pipeline.Wanted, error) {
	selection, err := words.selection(t.Rules())
	wanted := pipeline.Wanted{MinCount: minCount, Named: slices.Collect(maps.Keys(selection.Only)), Storable: t.out.StoresSummary()}
	switch {
	case minCount == pipeline.NoWords:
		wanted.Named = nil
	case len(words.named) == 0:
		wanted.Named = slices.DeleteFunc(wanted.Named, func(name string) bool { return !t.Rules().IsPhrase(name) })
	default:
		wanted.MinCount = cmp.Or(words.alsoCounted, pipeline.NoWords)
	}
	return wanted, err
}

// count summarises an input, and says what was read.
func (t *task) count(ctx context.Context, c *corpus, minCount uint64, words choice) (*recur.Summary, fit.Selection, error) {
	wanted, err := t.wanted(minCount, words)
	if err != nil {
		return nil, fit.Selection{}, err
	}
	summary, err := t.summariseWanted(ctx, c, wanted)
	if err != nil {
		return nil, fit.Selection{}, err
	}
	t.noteRead(t.statsOf(c, summary.Length, summary.Distinct))
	selection, err := words.selection(summary.Settings.Rules)
	return summary, selection, err
}

// study counts and fits an open input.
func (t *task) study(ctx context.Context, c *corpus, words choice) (*study.Study, error) {
	summary, selection, err := t.count(ctx, c, min(words.minCount, cmp.Or(words.alsoCounted, words.minCount)), words)
	if err != nil {
		return nil, err
	}
	s, err := t.unfitted(summary, c.Corpus).Choose(ctx, selection)
	if err == nil && len(words.named) == 0 { // findWords explains those
		t.noteRows(s, selection)
	}
	return s, err
}

// unfitted returns a study that has no rows yet. text is nil for a stored summary.
func (t *task) unfitted(summary *recur.Summary, text *pipeline.Corpus) *study.Study {
	var from study.Recounter
	if text != nil {
		from = recounter{text, summary}
	}
	return study.New(summary, from, fit.Selection{MinCount: pipeline.NoWords}, study.Options{Fit: t.Fit()})
}

// A recounter's second passes need only know the words of its summary.
type recounter struct {
	*pipeline.Corpus
	summary *recur.Summary
}

func (r recounter) Text() *track.Text { return r.TextOf(r.summary) }

// omitSums speeds up a summary that is only to be fitted.
func (t *task) omitSums(c *corpus) {
	if c.Corpus != nil && !t.out.StoresSummary() && !t.namesPhrase() {
		c.OmitSums()
	}
}

// eachSlice studies the slices of an open input in turn, and returns the summary of the whole.
func (t *task) eachSlice(ctx context.Context, c *corpus, visit func(string, *study.Study) error) (*recur.Summary, error) {
	return t.eachUnfittedSlice(ctx, c, func(name string, s *study.Study, chosen fit.Selection) (bool, error) {
		s, err := s.Choose(ctx, chosen)
		if err != nil || len(s.Rows) == 0 {
			return false, err
		}
		return true, visit(name, s)
	})
}

// A sliceVisitor reports whether the slice has rows.
type sliceVisitor func(name string, s *study.Study, chosen fit.Selection) (bool, error)

func (t *task) eachUnfittedSlice(ctx context.Context, c *corpus, visit sliceVisitor) (*recur.Summary, error) {
	if c.Corpus == nil {
		return nil, pipeline.Usagef("--by: %w", study.ErrNoPositions)
	} else if err := c.CanSlice(t.By); err != nil {
		return nil, pipeline.Usagef("--by: %w", err)
	}
	t.begin(Recounting)
	whole, selection, err := t.count(ctx, c, pipeline.NoWords, t.choice().naming(t.Word))
	if err != nil {
		return nil, err
	}
	all, err := c.Slices(t.By)
	if err != nil {
		return nil, err
	}
	rowless, err := t.visitSlices(ctx, c, all, selection, visit)
	if len(rowless) > 0 && err == nil {
		t.notef("No rows for %d of %s, where no chosen word is used %d times (--min-count): %s", len(rowless),
			plural(len(all), "slice"), selection.MinCount, listSome(rowless))
	}
	if len(rowless) == len(all) && err == nil {
		return nil, errors.New("no slice has a row: give a lower --min-count, or larger slices")
	}
	return whole, err
}

// noteRows says why a table has fewer rows than the user may expect.
func (t *task) noteRows(s *study.Study, selection fit.Selection) {
	summary, rows := s.Summary, s.Rows
	missing := maps.Clone(selection.Only)
	for _, row := range rows {
		delete(missing, row.Text)
	}
	maps.DeleteFunc(missing, func(word string, _ bool) bool { return selection.Except[word] })
	var odd []string
	for _, entry := range slices.Sorted(maps.Keys(missing)) {
		if n := len(summary.Settings.Rules.Words([]byte(entry))); n == 0 || losesPart(entry, summary.Settings.Rules) || n > 1 && s.Text() == nil {
			odd = append(odd, entry)
			delete(missing, entry)
		}
	}
	if len(odd) > 0 {
		t.notef("No row for %s of --words, not one word as they are counted (see --numbers; a phrase needs the text itself): %s", plural(len(odd), "line"), listSome(odd))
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

// visitSlices returns the names of the slices that have no rows.
func (t *task) visitSlices(ctx context.Context, c *corpus, all []pipeline.Slice, chosen fit.Selection, visit sliceVisitor) (rowless []string, err error) {
	wanted, err := t.wanted(chosen.MinCount, t.choice().naming(t.Word))
	if err != nil {
		return nil, err
	}
	wanted.Storable = false
	err = c.SummariseEach(ctx, all, wanted, func(slice pipeline.Slice, summary *recur.Summary) (err error) {
		hasRows := false
		if len(summary.Words) > 0 {
			hasRows, err = visit(slice.Name, t.unfitted(summary, slice.Corpus), chosen)
		}
		if !hasRows {
			rowless = append(rowless, slice.Name)
		}
		return err
	})
	return rowless, err
}
