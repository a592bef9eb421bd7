package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"wordburst/pipeline"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

type analyzeCommand struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"Files, folders, kafka:// topics, or - for standard input."`
	readFlags
	fitFlags
	measureFlags
	outputFlags
}

// measureFlags say what is computed besides the fit.
type measureFlags struct {
	Word        []string         `json:"word,omitempty" group:"fit" sep:"none" placeholder:"WORD" help:"Show only this word, however rare; on a terminal, with its barcode. May be repeated."`
	Diagnostics bool             `json:"diagnostics,omitempty" group:"fit" help:"Add every further column: other models, an interval for β, dispersion, authors."`
	Columns     []string         `json:"columns,omitempty" group:"fit" placeholder:"NAME" help:"Add only these columns. Naming one of the usual ones leaves out the others."`
	Table       string           `json:"table" group:"fit" enum:"words,figures,histogram,residuals,lengths,distribution,cutoff,correlation,windows,growth,collations" default:"words" placeholder:"NAME" help:"The table to write: words; of the corpus, figures, histogram, residuals or lengths; or each word's curve: distribution, cutoff, correlation, windows, growth or collations."`
	By          pipeline.Slicing `json:"by,omitempty" group:"fit" enum:",year,month,file,group,halves" default:"" placeholder:"SLICE" help:"Analyse each slice by itself: year, month, file, group, or halves (threads or stretches, by turns)."`
	Parts       study.Parts      `json:"parts" group:"fit" default:"auto" placeholder:"KIND" help:"Measure dispersion over files, threads, or a number of equal stretches (default: threads, else files, else 64)."`
	Window      uint64           `json:"window" group:"fit" default:"1000" help:"Words in each window of --table windows."`
}

func (*analyzeCommand) Help() string {
	return `Text, mail, USENET and JSON Lines are recognised by content, also in gzip, zstd, bzip2, xz, tar and zip.

Examples:

	wordburst analyze book.txt
	wordburst analyze book.txt --word theory
	wordburst analyze --encoding latin1 novels/ -o beta.csv
	wordburst analyze comp.lang.c.mbox.zip --min-count 1000 -o beta.tsv
	wordburst analyze RC_2015-01.zst --where subreddit=linguistics
	cat *.txt | wordburst analyze - --format jsonl
	wordburst analyze book.txt --diagnostics -o all.tsv
	wordburst analyze book.txt --columns beta_lo,beta_hi,dp
	wordburst analyze book.txt --table distribution --words mine.txt -o curves.csv
	wordburst analyze archive/ --by year --table figures`
}

func (c *analyzeCommand) Run(ctx context.Context) error {
	if err := c.checkMeasures(); err != nil {
		return err
	} else if err := c.naming(c.Word).checkFiles(&c.readFlags, &c.outputFlags, c.Inputs...); err != nil {
		return err
	}
	replays := c.By != "" || c.showsWords() || c.request().NeedsPositions()
	return c.withInput(ctx, c.Inputs, purpose{replays: replays}, c.analyse)
}

func (f *measureFlags) checkMeasures() error {
	if f.Table != "words" && (f.Diagnostics || len(f.Columns) > 0) {
		return usagef("--diagnostics and --columns belong to the table of words, not to --table %s", f.Table)
	} else if err := study.CheckColumns(f.Columns); err != nil {
		return usagef("--columns: %w", err)
	} else if err := f.Parts.Validate(); err != nil {
		return usagef("--parts: %w", err)
	}
	return nil
}

func (c *analyzeCommand) request() study.Query {
	r := study.Query{Table: c.Table, Columns: c.Columns, Window: c.Window, Memory: int64(c.Memory)}
	if c.Diagnostics && len(c.Columns) == 0 {
		r.Columns = study.Diagnostics()
	}
	return r
}

// asksOnlyForFits reports whether the table is that of words, with just its usual columns.
func (c *analyzeCommand) asksOnlyForFits() bool {
	return c.Table == "words" && len(c.request().Columns) == 0
}

// analyse fits the words of an open input, and writes all outputs.
func (c *analyzeCommand) analyse(ctx context.Context, in *input) error {
	if in.Corpus != nil && c.asksOnlyForFits() && !c.showsWords() && !c.storesSummary() {
		in.OmitSums()
	}
	if c.By != "" {
		return c.analyseSlices(ctx, in)
	}
	s, err := c.naming(c.Word).study(ctx, in, &c.outputFlags)
	if err != nil {
		return err
	} else if _, err := findWords(s, c.Word); err != nil {
		return err
	}
	t, err := c.tabulate(ctx, s)
	if err != nil {
		return err
	}
	c.noteMeasures(s, t)
	figures, err := c.figures(ctx, s)
	if err != nil {
		return err
	}
	result, stats := in.findings(c, s.Summary, t, figures)
	if c.showsWords() {
		return c.deliverWords(ctx, s, result, stats)
	}
	return c.deliver(ctx, result, stats, func(page *tabular.Page) { c.draw(page, s, t, figures) })
}

func (c *analyzeCommand) tabulate(ctx context.Context, s *study.Study) (table.Table, error) {
	s.Options.Parts = c.Parts
	t, err := s.Table(ctx, c.request())
	if _, unmet := errors.AsType[study.Refusal](err); unmet {
		return nil, usagef("--table %s: %w", c.Table, err)
	}
	return t, err
}

func (c *analyzeCommand) figures(ctx context.Context, s *study.Study) (table.Table, error) {
	if !c.Diagnostics && c.Table != "figures" {
		return nil, nil
	}
	figures, err := s.Figures(ctx)
	return figures.Table(), err
}

func (c *analyzeCommand) noteMeasures(s *study.Study, t table.Table) {
	noteLeftOut(s, c.request().Columns)
	if t.Select("dp", "dp_norm", "juilland_d") != nil && c.By == "" {
		n, kind := s.DescribeParts()
		notef("Dispersion is over %s (%s; see --parts).", plural(n, "part"), kind)
	}
	if c.Table == "figures" && s.Text() == nil && s.Summary.Settings.MinPosts > 0 {
		notef("Left out the lengths of posts and threads: %v.", study.ErrNoPositions)
	}
}

func (c *analyzeCommand) analyseSlices(ctx context.Context, in *input) error {
	var tables, digests []table.Table
	whole, err := c.naming(c.Word).eachSlice(ctx, in, c.By, &c.outputFlags, func(name string, s *study.Study) error {
		t, err := c.tabulate(ctx, s)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		} else if len(tables) == 0 || !slices.Equal(t.Names(), tables[0][1:].Names()) {
			c.noteMeasures(s, t)
		}
		tables, digests = append(tables, t.Labelled("slice", name)), append(digests, digest(s).Labelled("slice", name))
		return nil
	})
	if err != nil {
		return err
	} else if len(tables) == 0 {
		return errors.New("no slice has a row: give a lower --min-count, or larger slices")
	}
	result, stats := in.findings(c, whole, table.Stack(tables...), nil)
	return c.deliver(ctx, result, stats, func(page *tabular.Page) { c.drawSlices(page, result.Table, table.Stack(digests...)) })
}
