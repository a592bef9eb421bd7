package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"wordburst/internal/pipeline/simulate"
	"wordburst/sink"
	"wordburst/sink/tabular"
)

type simulateCommand struct {
	Input     string    `json:"table,omitempty" arg:"" optional:"" name:"table-file" help:"A table that analyze wrote, or - for standard input: simulate that corpus."`
	Beta      []float64 `json:"beta,omitempty" placeholder:"β" help:"The β of each word, from 0.05 to 10. 1 is a bag of words."`
	MeanTau   []float64 `json:"mean-tau,omitempty" placeholder:"τ" help:"The mean gap of each word, or one for all (default: 1000)."`
	Names     []string  `json:"names,omitempty" placeholder:"WORD" help:"The words themselves (default: worda, wordb, …)."`
	Length    *uint64   `json:"-" placeholder:"N" help:"Words in the text (default: the corpus's, else 1000 times the largest mean gap)."`
	Seed      uint64    `json:"seed" default:"1" help:"The same seed gives the same text."`
	Positions bool      `json:"positions" group:"output" help:"Write a table of word and position instead of text. So does a table's --format or ending of -o; any other file gets the text."`
	outputFlags
}

func (*simulateCommand) Help() string {
	return `Each word is a renewal process whose gaps follow the stretched exponential. The text has one word on each line, and xx where none is due. For a .wbs summary, pipe it into analyze.

Examples:

	wordburst simulate --beta 0.4,0.8 --mean-tau 820 | wordburst analyze -
	wordburst simulate --beta 0.5 --length 100000 --positions -o positions.csv
	wordburst analyze book.txt | wordburst simulate - --seed 2 -o surrogate.txt`
}

func (c *simulateCommand) Run(ctx context.Context) error {
	model, err := c.model()
	if err != nil {
		return err
	}
	stats := map[string]any{"version": version(), "settings": c, "words": model.Length, "simulated": len(model.Words), "filler": model.Filler()}
	switch {
	case c.storesSummary():
		return usagef("simulate writes text or positions; pipe it into analyze for a summary")
	case c.wantsPositions():
		return c.writePositions(ctx, model, stats)
	}
	return c.writeText(ctx, model, stats)
}

func (c *simulateCommand) wantsPositions() bool {
	return c.Positions || encoders[c.Format] != nil || slices.ContainsFunc(c.Outputs, func(path string) bool { return c.encoder(path) != nil })
}

func (c *simulateCommand) model() (model simulate.Model, err error) {
	switch described := len(c.Beta)+len(c.MeanTau)+len(c.Names) > 0; {
	case c.Input != "" && described:
		return model, usagef("a table gives the words, their β and mean τ: leave out either it or those flags")
	case c.Input != "":
		model, err = readSurrogate(c.Input)
		if err != nil {
			return model, fmt.Errorf("%s: %w", c.Input, err)
		}
	case len(c.Beta) == 0:
		return model, usagef("give --beta, or a table that analyze wrote")
	default:
		model.Words, err = simulate.Describe(c.Names, c.Beta, c.MeanTau)
		if err != nil {
			return model, usageError{err}
		}
	}
	model.Seed, model.Length = c.Seed, cmp.Or(model.Length, model.UsualLength())
	if c.Length != nil {
		model.Length = *c.Length
	}
	if err := model.Validate(); err != nil {
		return model, usageError{err}
	}
	return model, nil
}

func readSurrogate(path string) (simulate.Model, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		file, err = os.Open(path)
		if err != nil {
			return simulate.Model{}, err
		}
		defer file.Close()
	}
	surrogate, err := simulate.ReadSurrogate(file)
	if err == nil && surrogate.Unfitted > 0 {
		notef("Gave β = 1 to %s with no β from %v to %v.", plural(surrogate.Unfitted, "word"), simulate.MinBeta, simulate.MaxBeta)
	}
	return surrogate.Model, err
}

func (c *simulateCommand) writePositions(ctx context.Context, model simulate.Model, stats any) error {
	if err := c.check([]string{c.Input}); err != nil {
		return err
	}
	t, err := model.Positions()
	if err != nil {
		return usageError{err}
	}
	return c.deliver(ctx, sink.Result{Table: t}, stats, func(page *tabular.Page) { page.ShowHead("Positions", t, pageRows) })
}

func (c *simulateCommand) writeText(ctx context.Context, model simulate.Model, stats any) error {
	if err := checkPaths([]string{c.Input}, append(slices.Clone(c.Outputs), c.Stats)...); err != nil {
		return err
	} else if len(c.Outputs) == 0 && c.printsReadably() {
		return c.deliver(ctx, sink.Result{}, stats, func(page *tabular.Page) { drawModel(page, model) })
	}
	paths, sinks := c.Outputs, statsSinks(c.Stats, stats)
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		sinks = append(sinks, fileSink(path, func(w io.Writer, _ sink.Result) error { return model.WriteText(ctx, w) }))
	}
	return sink.Write(ctx, sink.Result{}, sinks...)
}

func drawModel(page *tabular.Page, model simulate.Model) {
	page.Show("Simulated words, each along its first 30 mean gaps", model.Preview(pageRows))
	page.Sayf("For the text of %s, add -o FILE.txt or pipe the output.", plural(model.Length, "word"))
}
