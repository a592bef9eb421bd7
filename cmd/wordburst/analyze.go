package main

import (
	"context"
	"io"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/sink"
	"wordburst/sink/tabular"
)

type analyzeCommand struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"Files, folders, or - for standard input."`
	readFlags
	fitFlags
	outputFlags
}

func (*analyzeCommand) Help() string {
	return `Text, mail, USENET and JSON Lines are recognised by content, also in gzip, zstd, bzip2, xz, tar and zip.

Examples:

	wordburst analyze book.txt
	wordburst analyze --encoding latin1 novels/ -o beta.csv
	wordburst analyze comp.lang.c.mbox.zip --min-count 1000 -o beta.tsv
	wordburst analyze RC_2015-01.zst --where subreddit=linguistics
	cat *.txt | wordburst analyze - --format jsonl`
}

func (c *analyzeCommand) Run(ctx context.Context) error {
	if err := c.check(slices.Concat(c.Inputs, []string{c.Words, c.ExcludeWords})); err != nil {
		return err
	}
	if _, err := c.selection(c.rules()); err != nil { // fail before the work, not after
		return err
	}
	in, err := c.open(ctx, c.Inputs, false)
	if err != nil {
		return err
	}
	defer in.close()
	return c.analyse(ctx, in)
}

// analyse fits the words of an open input, and writes all outputs.
func (c *analyzeCommand) analyse(ctx context.Context, in *input) error {
	minCount := c.MinCount
	if c.storesSummary() {
		minCount = 0
	}
	summary, err := in.summarise(ctx, minCount)
	if err != nil {
		return err
	}
	selection, err := c.selection(summary.Settings.Rules)
	if err != nil {
		return err
	}
	rows := fit.Rows(summary, selection, c.fitOptions())

	stats := in.stats(c, summary.Length, summary.Distinct)
	stats.note()
	noteRows(summary, selection, rows)
	sinks := c.sinks(func(w io.Writer, _ sink.Result) error { return tabular.Overview(w, rows) })
	return sink.Write(ctx, sink.Result{Table: fit.Table(rows), Summary: summary, Stats: in.Stats}, append(stats.sinks(c.Stats), sinks...)...)
}
