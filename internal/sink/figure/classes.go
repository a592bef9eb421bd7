package figure

import (
	"context"
	"fmt"
	"image/color"
	"slices"

	"wordburst/internal/pipeline/classes"
	"wordburst/internal/pipeline/lexicon"
	"wordburst/internal/sink/chart"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
	"wordburst/pipeline/study"
)

// classColours go by class. The first is for words with none.
var classColours = []color.NRGBA{{170, 170, 170, 255}, chart.Palette[1], chart.Palette[4], chart.Palette[2], chart.Palette[0]}

// ClassLegend returns the name and colour of each class, after those of words with none.
func ClassLegend() (names []string, colours []color.NRGBA) {
	names = []string{"not in the lexicon"}
	for class := lexicon.Entity; class <= lexicon.Operator; class++ {
		names = append(names, lexicon.ClassName(class))
	}
	return names, classColours
}

func scatter(ctx context.Context, s Subject) ([]chart.Chart, error) {
	c := chart.Chart{Title: "Classes: " + s.LexiconName + " lexicon. Rings are poor fits.", X: chart.Axis{Label: "uses per million words", Log: true}, Y: betaAxis, Wide: true}
	place := func(r fit.Row) (x, y float64) { return 1e6 * float64(r.Count) / float64(s.Summary.Length), r.Beta }
	names, colours := ClassLegend()
	for class, name := range names {
		for quality, mark := range []chart.Mark{chart.Dots, chart.Rings} {
			rows := slices.DeleteFunc(fitted(s), func(r fit.Row) bool {
				return s.Lexicon.Class(r.Text) != class || (r.Quality() == fit.Good) != (quality == 0)
			})
			c.Add(name, mark, colours[class], points(rows, place)...)
		}
	}
	c.AddLevel(poissonName, 1)
	rows, err := toLabel(ctx, s)
	labels := points(rows, place)
	for i := range labels {
		labels[i].Text = rows[i].Text
	}
	c.Add("", chart.Label, chart.Ink, labels...)
	return []chart.Chart{c}, err
}

// toLabel returns the words singled out, or else the best keywords.
func toLabel(ctx context.Context, s Subject) ([]fit.Row, error) {
	if len(s.Words) > 0 {
		return s.Only(s.Words...).Rows, nil
	}
	return s.Keywords(ctx)
}

func classBoxes(_ context.Context, s Subject) ([]chart.Chart, error) {
	a := classes.Analyse(s.Rows, s.Lexicon)
	if len(a.Words) == 0 {
		return nil, study.Refusal(fmt.Sprintf("no fitted word is in the %s lexicon; give your own with --lexicon", s.LexiconName))
	}
	var names []string
	var rows []octile.Octiles
	for _, group := range a.Classes {
		names, rows = append(names, fmt.Sprintf("%s (%d)", lexicon.ClassName(group.Class), group.Words)), append(rows, group.Beta)
	}
	c := boxes(betaAxis, names, rows)
	c.Title = s.LexiconName + " lexicon"
	return []chart.Chart{c}, nil
}
