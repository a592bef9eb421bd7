package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"wordburst/internal/sink/chart"
	"wordburst/internal/sink/figure"
	"wordburst/sink"
)

type plotCommand struct {
	Kind string `arg:"" help:"The figure to draw, as listed above."`
	subjectFlags
	Word    []string `group:"fit" sep:"none" placeholder:"WORD" help:"A word to draw, or to label in the scatter. May be repeated."`
	Font    string   `group:"output" placeholder:"FILE" help:"A .ttf, .otf or .ttc font, for scripts other than Latin, Greek and Cyrillic."`
	Outputs []string `name:"output" short:"o" group:"output" sep:"none" placeholder:"FILE" help:"Write the figure to a .svg, .png or .pdf file. May be repeated."`
}

func (*plotCommand) Help() string {
	return `Of the corpus: scatter, histogram, quality, residuals, classes, lengths. Of each --word: barcode, line, density, hazard. Of either: correlation, convergence, collations.

Examples:

	wordburst plot scatter book.txt -o scatter.pdf
	wordburst plot line book.txt --word theory --word also -o line.svg
	wordburst plot histogram --compare a.txt b.txt -o beta.png`
}

func (c *plotCommand) Run(ctx context.Context) error {
	kind, err := c.check()
	if err != nil {
		return err
	}
	font, err := readFont(c.Font)
	if err != nil {
		return err
	}
	if kind.Words >= figure.MayTakeWords {
		c.fitFlags = *c.naming(c.Word)
	}
	f := figure.Figure{Kind: kind, Compared: c.Compare}
	if err := c.eachSubject(ctx, func(s figure.Subject, _ *input) error { return c.add(ctx, &f, s) }); err != nil {
		return err
	}
	return sink.Write(ctx, sink.Result{}, c.sinks(chart.Picture{Charts: f.Charts, Font: font})...)
}

func (c *plotCommand) check() (figure.Kind, error) {
	kind, known := figure.Named(c.Kind)
	switch {
	case !known:
		return kind, usagef("there is no figure %q; choose from %s", c.Kind, joinAll(figure.Kinds, func(k figure.Kind) string { return k.Name }))
	case kind.Words == figure.NeedsWords && len(c.Word) == 0:
		return kind, usagef("plot %s draws single words: name one with --word", c.Kind)
	case kind.Words == figure.NoWords && len(c.Word) > 0:
		return kind, usagef("plot %s is of the whole corpus, and takes no --word; --words FILE narrows it", c.Kind)
	case kind.Words != figure.LabelsWords && len(c.Word) > len(chart.Palette):
		return kind, usagef("a figure has colours for %d words: draw the others in a second one", len(chart.Palette))
	case len(c.Outputs) == 0 || slices.ContainsFunc(c.Outputs, func(path string) bool { return chart.Formats[endingOf(path)] == nil }):
		return kind, usagef("name the picture with -o, ending in .svg, .png or .pdf")
	}
	return kind, c.checkSubjects(c.Outputs, c.Font)
}

func (c *plotCommand) add(ctx context.Context, f *figure.Figure, s figure.Subject) (err error) {
	s.Words, err = findWords(s.Study, c.Word)
	if err == nil {
		err = f.Add(ctx, s)
	}
	if err != nil {
		return fmt.Errorf("cannot plot %s of %s: %w", c.Kind, s.Name, err)
	}
	return nil
}

func (c *plotCommand) sinks(picture chart.Picture) (sinks []sink.Sink) {
	for _, path := range c.Outputs {
		sinks = append(sinks, fileSink(path, func(w io.Writer, _ sink.Result) error { return chart.Formats[endingOf(path)](picture, w) }))
	}
	return sinks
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
