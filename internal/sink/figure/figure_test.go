package figure_test

import (
	"errors"
	"slices"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/pipeline/lexicon"
	"wordburst/internal/runtest"
	"wordburst/internal/sink/figure"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/run"
	"wordburst/pipeline/study"
)

func opticks(t *testing.T) figure.Subject {
	summary := runtest.Do(t, run.Request{Inputs: []string{corpustest.Opticks(t)}, Diagnostics: true}).Summary
	s := study.New(summary, nil, fit.Selection{MinCount: 100}, study.Options{Fit: fit.Default})
	return figure.Subject{Study: s, Name: "Opticks", Lexicon: lexicon.English()}
}

func TestASummaryGivesEveryFigureThatNeedsNoPositions(t *testing.T) {
	subject := opticks(t)
	for _, kind := range figure.Kinds {
		f, s := figure.Figure{Kind: kind}, subject
		if kind.Words == figure.NeedsWords {
			s.Study, s.Words = s.Only("prism"), []string{"prism"}
		}
		err := f.Add(t.Context(), s)
		_, refused := errors.AsType[study.Refusal](err)
		needsText := slices.Contains([]string{"barcode", "rate", "collations", "correlation", "convergence", "lengths"}, kind.Name)
		if refused != needsText || !refused && (err != nil || len(f.Charts) == 0) {
			t.Errorf("%s: %d charts, %v", kind.Name, len(f.Charts), err)
		}
	}
}

func TestComparedHistogramsShareAChartAndScattersDoNot(t *testing.T) {
	subject := opticks(t)
	for name, want := range map[string]int{"histogram": 1, "scatter": 2} {
		kind, _ := figure.Named(name)
		f := figure.Figure{Kind: kind, Compared: true}
		if err := errors.Join(f.Add(t.Context(), subject), f.Add(t.Context(), subject)); err != nil || len(f.Charts) != want {
			t.Errorf("%s: %d charts, want %d (%v)", name, len(f.Charts), want, err)
		}
	}
}
