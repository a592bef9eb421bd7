package run

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"wordburst/internal/sink/chart"
	"wordburst/internal/sink/figure"
	"wordburst/pipeline"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink/output"
)

func (t *task) plot(ctx context.Context) error {
	kind, err := t.checkFigure()
	if err != nil {
		return err
	}
	font, err := readFont(t.Font)
	if err != nil {
		return err
	}
	words := t.choice()
	if kind.Words >= figure.MayTakeWords {
		words = words.naming(t.Word)
	}
	f := figure.Figure{Kind: kind, Compared: t.Compare}
	if err := t.eachSubject(ctx, words, func(s figure.Subject, _ *corpus) error { return t.addToFigure(ctx, &f, s) }); err != nil {
		return err
	}
	picture := chart.Picture{Charts: f.Charts, Font: font}
	return t.writeAll(ctx, nil, func(path string, w io.Writer) error { return chart.Formats[output.Ending(path)](picture, w) })
}

func (t *task) checkFigure() (figure.Kind, error) {
	kind, known := figure.Named(t.Figure)
	switch {
	case !known:
		return kind, pipeline.Usagef("there is no figure %q; choose from %s", t.Figure, strings.Join(table.Texts("", figure.Kinds, func(k *figure.Kind) string { return k.Name }).Texts, ","))
	case kind.Words == figure.NeedsWords && len(t.Word) == 0:
		return kind, pipeline.Usagef("plot %s draws single words: name one with --word", t.Figure)
	case kind.Words == figure.NoWords && len(t.Word) > 0:
		return kind, pipeline.Usagef("plot %s is of the whole corpus, and takes no --word; --words FILE narrows it", t.Figure)
	case kind.Words != figure.LabelsWords && len(t.Word) > len(chart.Palette):
		return kind, pipeline.Usagef("a figure has colours for %d words: draw the others in a second one", len(chart.Palette))
	case len(t.Outputs) == 0 || slices.ContainsFunc(t.Outputs, func(path string) bool { return chart.Formats[output.Ending(path)] == nil }):
		return kind, pipeline.Usagef("name the picture with -o, ending in .svg, .png or .pdf")
	}
	return kind, t.checkSubjects()
}

func (t *task) addToFigure(ctx context.Context, f *figure.Figure, s figure.Subject) (err error) {
	if f.Words == figure.LabelsWords && t.namesPhrase() {
		s.Study, err = t.withNamed(ctx, s.Study)
	}
	if err == nil {
		s.Words, err = t.findWords(s.Study, t.Word)
	}
	if err == nil {
		err = f.Add(ctx, s)
	}
	if err != nil {
		return fmt.Errorf("cannot plot %s of %s: %w", t.Figure, s.Name, err)
	}
	return nil
}

// withNamed adds the phrases of --word to a study of many words.
func (t *task) withNamed(ctx context.Context, s *study.Study) (*study.Study, error) {
	selection, err := t.choice().naming(t.Word).selection(s.Summary.Settings.Rules)
	if err != nil {
		return nil, err
	}
	selection.MinCount = t.MinCount
	for _, row := range s.Rows {
		selection.Only[row.Text] = true
	}
	return s.Choose(ctx, selection)
}

func readFont(path string) (font chart.Font, err error) {
	if path == "" {
		return font, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return font, err
	}
	font, err = chart.ParseFont(data)
	if err != nil {
		return font, fmt.Errorf("%s: %w", path, err)
	}
	return font, nil
}
