package study

import (
	"cmp"
	"context"
	"fmt"

	"wordburst/internal/parallel"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/shape"
	"wordburst/pipeline/spread"
	"wordburst/pipeline/track"
)

// Each method here returns one curve for each of the study's rows.

// Distributions returns f, F and the hazard beside the models.
func (s *Study) Distributions() [][]shape.Point {
	curves := make([][]shape.Point, len(s.Rows))
	parallel.Each(len(curves), func(w *shape.Word, i int) {
		w.Set(&s.Rows[i], s.Options.Fit)
		curves[i] = w.Distribution()
	})
	return curves
}

// Cutoffs returns the fits under other cutoffs.
func (s *Study) Cutoffs() [][]shape.CutoffFit {
	curves := make([][]shape.CutoffFit, len(s.Rows))
	parallel.Each(len(curves), func(_ *struct{}, i int) {
		curves[i] = shape.ByCutoff(s.Rows[i].Gaps, s.Options.Fit)
		for j := range curves[i] {
			curves[i][j].Fit = curves[i][j].Widened(s.Rows[i].Word)
		}
	})
	return curves
}

// Correlations returns C(p).
func (s *Study) Correlations(ctx context.Context) ([][]spread.Lag, error) {
	if s.Summary.Settings.Collation == recur.IntraThread {
		return nil, ErrIntraThread
	}
	return fromTracks(ctx, s, func(_ *fit.Row, t track.Track) []spread.Lag { return spread.Correlation(t.Positions) })
}

// Growth returns the fits on growing fractions of the text.
func (s *Study) Growth(ctx context.Context) ([][]spread.Stage, error) {
	return fromTracks(ctx, s, func(row *fit.Row, t track.Track) []spread.Stage {
		stages := spread.Growth(t, s.Options.Fit)
		for i := range stages {
			stages[i].Fit = stages[i].Widened(row.Word)
		}
		return stages
	})
}

// Windows returns the counts in windows of so many words, beside three models.
func (s *Study) Windows(ctx context.Context, window uint64) ([][]spread.WindowCount, error) {
	if window == 0 || window > s.Summary.Length {
		return nil, Refusal(fmt.Sprintf("--window must be from 1 to the text's %d words", s.Summary.Length))
	}
	return fromTracks(ctx, s, func(row *fit.Row, t track.Track) []spread.WindowCount { return spread.Windows(t, window, row.Beta) })
}

func fromTracks[Point any](ctx context.Context, s *Study, curve func(*fit.Row, track.Track) []Point) ([][]Point, error) {
	curves := make([][]Point, len(s.Rows))
	return curves, EachTrack(ctx, s, func(_ *struct{}, i int, t track.Track) { curves[i] = curve(&s.Rows[i], t) })
}

// A Collated row is a word's gaps and fit in one order of the text.
type Collated struct {
	Collation collate.Collation
	fit.Row
}

// Collations fits the words in each order that the text can take (Text S1, figure 2).
func (s *Study) Collations(ctx context.Context) ([][]Collated, error) {
	if err := s.lacks(positions); err != nil || len(s.Rows) == 0 {
		return nil, err
	}
	collations := collate.Collations
	if !s.Text().HasPosts() {
		collations = []collate.Collation{collate.ByThread, collate.RandomWords}
	}
	curves := make([][]Collated, len(s.Rows))
	for _, collation := range collations {
		other, err := s.summaryAs(ctx, collation)
		if err != nil {
			return nil, err
		}
		parallel.Each(len(curves), func(_ *struct{}, i int) {
			curves[i] = append(curves[i], Collated{collation, s.refit(other, s.Rows[i].Text)})
		})
	}
	return curves, nil
}

func (s *Study) summaryAs(ctx context.Context, collation collate.Collation) (*recur.Summary, error) {
	if collation == cmp.Or(collate.Collation(s.Summary.Settings.Collation), collate.ByThread) {
		own := *s.Summary // which lacks the phrases
		own.Words = nil
		for _, row := range s.Rows {
			own.Words = append(own.Words, *row.Word)
		}
		recur.SortWords(own.Words)
		return &own, nil
	}
	words := make([]string, len(s.Rows))
	for i, row := range s.Rows {
		words[i] = row.Text
	}
	return s.corpus.SummariseAs(ctx, collation, words)
}

func (s *Study) refit(other *recur.Summary, text string) fit.Row {
	w := cmp.Or(other.Find(text), &recur.Word{Text: text}) // shuffled words may never make a phrase
	return fit.Row{Word: w, MeanGap: other.MeanGap(w), Fit: fit.Of(w.Gaps, s.Options.Fit)}
}
