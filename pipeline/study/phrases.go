package study

import (
	"context"
	"maps"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
)

// Choose returns the study of other words of the same summary. Where the text is at hand,
// the names in selection.Only may be phrases too. They change no word's row, and join no summary.
func (s *Study) Choose(ctx context.Context, selection fit.Selection) (*Study, error) {
	phrases, err := s.Phrases(ctx, selection)
	if err != nil {
		return nil, err
	}
	all := s.Summary
	if len(phrases) > 0 {
		all = new(*s.Summary)
		all.Words = phrases
		for i := range s.Summary.Words {
			if selection.Has(&s.Summary.Words[i]) {
				all.Words = append(all.Words, s.Summary.Words[i])
			}
		}
	}
	return s.withRows(fit.Rows(all, selection, s.Options.Fit)), nil
}

// Phrases returns the records of the phrases that a selection names. A summary alone has none.
func (s *Study) Phrases(ctx context.Context, selection fit.Selection) ([]recur.Word, error) {
	if len(selection.Only) == 0 || s.Text() == nil {
		return nil, nil
	}
	return s.Text().Phrases(ctx, slices.Collect(maps.Keys(selection.Only)))
}
