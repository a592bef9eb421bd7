package main

import (
	"context"
	"fmt"
	"os"

	"wordburst/internal/pipeline/classes"
	"wordburst/internal/pipeline/lexicon"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

type classesCommand struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"Files, folders, kafka:// topics, or - for standard input."`
	readFlags
	fitFlags
	Lexicon string `json:"lexicon,omitempty" group:"fit" placeholder:"FILE" help:"A CSV or TSV of word, class (1 to 4) and optionally pos (default: a model-labelled English lexicon)."`
	Table   string `json:"table" group:"fit" enum:"classes,words,pairs,figures" default:"classes" placeholder:"NAME" help:"The table to write, one of: ${enum}."`
	outputFlags
}

func (*classesCommand) Help() string {
	return `Gives β by the paper's four semantic classes, the share of its variance due to class and to frequency, and sign tests on matched pairs. The built-in English lexicon is model-labelled.

Examples:

	wordburst classes archive/ --min-count 2000
	wordburst classes archive/ --table words -o running-medians.csv
	wordburst classes roman.txt --lexicon french.csv --stats figures.json`
}

func (c *classesCommand) Run(ctx context.Context) error {
	if err := c.checkFiles(&c.readFlags, &c.outputFlags, append([]string{c.Lexicon}, c.Inputs...)...); err != nil {
		return err
	}
	labels, name, err := readLexicon(c.Lexicon)
	if err != nil {
		return err
	}
	return c.withInput(ctx, c.Inputs, purpose{}, func(ctx context.Context, in *input) error { return c.classify(ctx, in, labels, name) })
}

func (c *classesCommand) classify(ctx context.Context, in *input, labels lexicon.Lexicon, name string) error {
	s, err := c.study(ctx, in, &c.outputFlags)
	if err != nil {
		return err
	}
	a := classes.Analyse(s.Rows, labels)
	if len(a.Words) == 0 {
		return fmt.Errorf("no fitted word is in the lexicon (%s): give more text, a lower --min-count, or your own --lexicon", name)
	}
	notef("The lexicon (%s) labels %s; %d of them fit poorly. Left out: %d not listed, %d with no fit.",
		name, plural(len(a.Words), "word"), a.Poor, a.Unlisted, a.Unfitted)
	t := c.tableOf(a)
	result, stats := in.findings(c, s.Summary, append(t, t.Labelled("lexicon", name)[0]), a.FigureTable().Labelled("lexicon", name))
	return c.deliver(ctx, result, stats, func(page *tabular.Page) { c.draw(page, a, name) })
}

// readLexicon returns the labels in a file, or else the built-in ones, and what to call them.
func readLexicon(path string) (labels lexicon.Lexicon, name string, err error) {
	if path == "" {
		return lexicon.English(), lexicon.EnglishName, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, "", err
	}
	defer file.Close()
	labels, err = lexicon.Read(file, path)
	return labels, path, err
}

func (c *classesCommand) tableOf(a *classes.Analysis) table.Table {
	return map[string]func() table.Table{
		"classes": a.ClassTable, "words": a.WordTable, "pairs": a.PairTable, "figures": a.FigureTable,
	}[c.Table]()
}

func (c *classesCommand) draw(page *tabular.Page, a *classes.Analysis, name string) {
	switch c.Table {
	case "classes":
		page.Show("β by semantic class (lexicon: "+name+"; o1 and o7 are octiles)",
			a.ClassTable().Select("class", "name", "words", "poor", "beta_o1", "beta_median", "beta_o7", "r2_median"))
		page.Show("Share of the variance of β (class and frequency: averaged over both orderings)", table.Table{
			table.Figure("class", a.Variance.Class), table.Figure("log frequency", a.Variance.Frequency), table.Figure("both", a.Variance.Both),
		})
		page.Show("Sign tests: is the word of the higher class less bursty? (p is one-sided)", table.Table{
			table.Texts("test", a.Tests, func(t *classes.SignTest) string { return t.Name }),
			table.Ints("pairs", a.Tests, func(t *classes.SignTest) int64 { return int64(len(t.Pairs)) }),
			table.Ints("yes", a.Tests, func(t *classes.SignTest) int64 { return int64(t.AsExpected) }),
			table.Floats("p", a.Tests, func(t *classes.SignTest) float64 { return t.P }),
		})
	case "figures":
		page.Show("Figures (lexicon: "+name+")", tabular.Sideways(a.FigureTable()))
	default:
		page.ShowHead("The table "+c.Table+" (lexicon: "+name+")", c.tableOf(a), pageRows)
	}
}
