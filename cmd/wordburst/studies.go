package main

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

// checkFiles finds a wrong word list or output before the work, not after.
func (f *fitFlags) checkFiles(read *readFlags, out *outputFlags, inputs ...string) error {
	if err := out.check(slices.Concat(inputs, []string{f.Words, f.ExcludeWords})); err != nil {
		return err
	}
	_, err := f.selection(read.rules())
	return err
}

// count summarises an input, and says what was read. A stored summary needs the rare words too.
func (f *fitFlags) count(ctx context.Context, in *input, minCount uint64, out *outputFlags) (*recur.Summary, fit.Selection, error) {
	if out.storesSummary() {
		minCount = 0
	}
	summary, err := in.summarise(ctx, minCount)
	if err != nil {
		return nil, fit.Selection{}, err
	}
	in.stats(nil, summary.Length, summary.Distinct).note()
	selection, err := f.selection(summary.Settings.Rules)
	return summary, selection, err
}

// study counts and fits an open input.
func (f *fitFlags) study(ctx context.Context, in *input, out *outputFlags) (*study.Study, error) {
	summary, selection, err := f.count(ctx, in, f.MinCount, out)
	if err != nil {
		return nil, err
	}
	var corpus study.Recounter
	if in.Corpus != nil {
		corpus = in.Corpus
	}
	s := study.New(summary, corpus, selection, study.Options{Fit: f.fitOptions()})
	if len(f.named) == 0 { // findWords explains those
		noteRows(summary, selection, s.Rows)
	}
	return s, nil
}

// eachSlice studies the slices of an open input in turn, and returns the summary of the whole.
func (f *fitFlags) eachSlice(
	ctx context.Context, in *input, by pipeline.Slicing, out *outputFlags, visit func(string, *study.Study) error,
) (*recur.Summary, error) {
	if in.Corpus == nil {
		return nil, usagef("--by: %w", study.ErrNoPositions)
	} else if err := in.CanSlice(by); err != nil {
		return nil, usagef("--by: %w", err)
	}
	paceForRecounts()
	whole, selection, err := f.count(ctx, in, math.MaxUint64, out)
	if err != nil {
		return nil, err
	}
	all, err := in.Slices(by)
	if err != nil {
		return nil, err
	}
	rowless, err := pipeline.StudySlices(ctx, all, selection, study.Options{Fit: f.fitOptions()}, visit)
	if len(rowless) > 0 && err == nil {
		notef("No rows for %d of %s, where no chosen word is used %d times (--min-count): %s", len(rowless),
			plural(len(all), "slice"), selection.MinCount, listSome(rowless))
	}
	return whole, err
}

// noteRows says why a table has fewer rows than the user may expect.
func noteRows(summary *recur.Summary, selection fit.Selection, rows []fit.Row) {
	missing := maps.Clone(selection.Only)
	for _, row := range rows {
		delete(missing, row.Text)
	}
	maps.DeleteFunc(missing, func(word string, _ bool) bool { return selection.Except[word] })
	switch names := slices.Sorted(maps.Keys(missing)); {
	case len(names) > 0:
		notef("No row for %s of --words, used fewer than %d times (--min-count): %s", plural(len(names), "word"),
			selection.MinCount, listSome(names))
	case len(rows) > 0:
	case slices.ContainsFunc(summary.Words, func(w recur.Word) bool { return w.Count >= selection.MinCount }):
		notef("No rows: --words and --exclude-words leave none.")
	default:
		notef("No rows: the text is too short for any word to be used %d times. Give more text, or a lower --min-count.", selection.MinCount)
	}
}

// noteLeftOut names the columns that the input cannot give, by reason.
func noteLeftOut(s *study.Study, columns []string) {
	var reasons []string
	names := map[string][]string{}
	for _, name := range columns {
		if why := s.Lacks(name); why != nil {
			reasons, names[why.Error()] = append(reasons, why.Error()), append(names[why.Error()], name)
		}
	}
	slices.Sort(reasons)
	for _, why := range slices.Compact(reasons) {
		notef("Left out %s: %s.", strings.Join(names[why], ", "), why)
	}
}
