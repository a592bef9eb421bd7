package main

import (
	"context"
	"encoding/json"
	"fmt"

	"wordburst/internal/pipeline/compare"
	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink"
	"wordburst/sink/tabular"
)

type compareCommand struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"The corpora: each a file, folder or topic, or - for standard input."`
	readFlags
	fitFlags
	By    pipeline.Slicing `json:"by,omitempty" group:"fit" enum:",year,month,file,group,halves" default:"" placeholder:"SLICE" help:"Take the inputs as one corpus, and compare its years, months, files, groups or alternating halves."`
	FDR   float64          `json:"fdr" name:"fdr" group:"fit" default:"0.05" help:"The false discovery rate at which a word is said to differ."`
	Table string           `json:"table" group:"fit" enum:"differences,figures,histogram" default:"differences" placeholder:"NAME" help:"The table to write, one of: ${enum}."`
	outputFlags
}

func (*compareCommand) Help() string {
	return `Each later corpus is set against the first, in the words that both use often enough.

Examples:

	wordburst compare tolstoy.txt austen.txt
	wordburst compare a.txt b.txt archive/ --table figures -o side-by-side.csv
	wordburst compare archive/ --by halves`
}

// A comparison is the corpora so far, with the content of --stats.
type comparison struct {
	Version     string            `json:"version"`
	Settings    any               `json:"settings"`
	Inputs      []finding         `json:"inputs"`
	Figures     []json.RawMessage `json:"figures"`
	Shared      int               `json:"shared"`
	Tested      int               `json:"tested"`
	Discoveries int               `json:"differ"`

	corpora []compare.Side
	rules   recur.Settings // for words, which all must share
}

func (c *compareCommand) Run(ctx context.Context) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	all := &comparison{Version: version(), Settings: c}
	if err := c.readAll(ctx, all); err != nil {
		return err
	} else if len(all.corpora) < 2 {
		return fmt.Errorf("--by %s gives fewer than two slices with rows, so nothing to compare", c.By)
	}
	differences := compare.Differences(all.corpora)
	all.conclude(differences, c.FDR)
	t := compare.DifferenceTable(differences, c.FDR)
	switch c.Table {
	case "figures":
		t = compare.FigureTable(all.corpora)
	case "histogram":
		t = compare.HistogramTable(all.corpora)
	}
	return c.deliver(ctx, sink.Result{Table: t}, all, func(page *tabular.Page) { c.draw(page, all, t) })
}

func (c *compareCommand) checkFlags() error {
	switch {
	case len(c.Inputs) < 2 && c.By == "":
		return usagef("compare needs two corpora or more, or one with --by")
	case namesStdinTwice(c.Inputs):
		return errStdinTwice
	case !(c.FDR > 0 && c.FDR < 1):
		return usagef("--fdr must lie between 0 and 1")
	case c.storesSummary():
		return usagef("a .wbs file holds one corpus: write it with analyze")
	}
	return c.checkFiles(&c.readFlags, &c.outputFlags, c.Inputs...)
}

func (c *compareCommand) readAll(ctx context.Context, all *comparison) error {
	if c.By != "" {
		return c.read(ctx, all, "", c.Inputs...)
	}
	for _, name := range c.Inputs {
		notef("%s:", name)
		if err := c.read(ctx, all, name, name); err != nil {
			return err
		}
	}
	return nil
}

// read closes each text before the next is opened, so that they share --memory.
func (c *compareCommand) read(ctx context.Context, all *comparison, name string, inputs ...string) error {
	flags := c.readFlags // a summary sets them to its own
	return flags.withInput(ctx, inputs, purpose{replays: true}, func(ctx context.Context, in *input) error {
		c.kafkaFlags = flags.kafkaFlags // with how far its topics were read
		summary, err := c.eachCorpus(ctx, in, name, func(name string, s *study.Study) error { return all.add(ctx, name, s) })
		if err == nil {
			all.Inputs = append(all.Inputs, finding{Corpus: name, runStats: in.stats(summary.Settings, summary.Length, summary.Distinct)})
		}
		return err
	})
}

func (c *compareCommand) eachCorpus(ctx context.Context, in *input, name string, visit func(string, *study.Study) error) (*recur.Summary, error) {
	if c.By != "" {
		return c.eachSlice(ctx, in, c.By, &c.outputFlags, visit)
	}
	s, err := c.study(ctx, in, &c.outputFlags)
	if err != nil {
		return nil, err
	}
	return s.Summary, visit(name, s)
}

func (all *comparison) add(ctx context.Context, name string, s *study.Study) error {
	if rules := (recur.Settings{Rules: s.Summary.Settings.Rules}); len(all.corpora) == 0 {
		all.rules = rules
	} else if rules != all.rules {
		return usagef("%s was counted by other rules than %s: %s", name, all.corpora[0].Name, all.rules.Difference(rules))
	}
	if why := s.Lacks("beta_lo"); why != nil {
		notef("Left out difference_lo, difference_hi, p and q for %s: %v.", name, why)
	}
	corpus, err := compare.Of(ctx, name, s)
	all.corpora = append(all.corpora, corpus)
	all.Figures = append(all.Figures, tabular.AppendJSON(nil, corpus.Figures.Table().Labelled("corpus", name), 0))
	return err
}

func (all *comparison) conclude(differences []compare.Difference, rate float64) {
	all.Shared, all.Tested, all.Discoveries = len(differences), compare.Tested(differences), compare.Discoveries(differences, rate)
	if all.Shared == 0 {
		notef("No word is fitted both in %s and in another corpus. Try a lower --min-count.", all.corpora[0].Name)
	} else if all.Tested > 0 {
		notef("β differs in %d of %s (%.1f%%), at a false discovery rate of %v.",
			all.Discoveries, plural(all.Tested, "shared word"), 100*float64(all.Discoveries)/float64(all.Tested), rate)
	}
}

func (c *compareCommand) draw(page *tabular.Page, all *comparison, t table.Table) {
	switch c.Table {
	case "figures":
		page.Show("The corpora in figures (o1 to o7 are octiles)", tabular.Sideways(t))
	case "histogram":
		page.Show("Words by β", t)
	default:
		page.Show("The corpora (o1 and o7 are octiles)", compare.FigureTable(all.corpora).Select(mainFigures("corpus")...))
		columns := []string{"word", "beta_a", "beta_b", "difference", "difference_lo", "difference_hi", "q", "differs", "fit"}
		if len(all.corpora) > 2 {
			columns = append(columns, "corpus_b")
		}
		page.ShowHead("Differences from "+all.corpora[0].Name+" (a), the surest first", t.Select(columns...), pageRows)
	}
}
