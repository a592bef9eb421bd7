package main

import (
	"context"
	"io"
	"os"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/sink/figure"
	"wordburst/internal/sink/report"
	"wordburst/sink"
)

type reportCommand struct {
	subjectFlags
	burstFlags
	Output string `json:"-" short:"o" group:"output" placeholder:"FILE" help:"Write the page to this .html file (default: standard output, if that is no terminal)."`
}

func (*reportCommand) Help() string {
	return `The page holds keywords, a table to search and sort, each word's barcode and curves, and the corpus's figures. It holds no running text, but its words can include names: --exclude-words removes them.

Examples:

	wordburst report book.txt -o report.html
	wordburst report archive/ --exclude-words names.txt -o report.html
	wordburst report --compare tolstoy.txt austen.txt -o report.html`
}

func (c *reportCommand) Run(ctx context.Context) error {
	if err := c.checkOutput(); err != nil {
		return err
	}
	bursts, err := c.burstSettings()
	if err != nil {
		return err
	}
	page := report.New(version(), c.Compare)
	page.Settings = c
	err = c.eachSubject(ctx, func(s figure.Subject, in *input) error {
		paceForRecounts()
		return c.add(ctx, page, s, in, bursts)
	})
	if err != nil {
		return err
	}
	return sink.Write(ctx, sink.Result{}, fileSink(c.Output, func(w io.Writer, _ sink.Result) error { return page.Write(w) }))
}

func (c *reportCommand) add(ctx context.Context, page *report.Report, s figure.Subject, in *input, settings burst.Settings) error {
	found, err := in.burstsBeside(ctx, settings, func(ctx context.Context) error {
		return page.Add(ctx, s, in.Stats, describeSome(in.skipped, describeSkipped)...)
	})
	if err != nil || found == nil {
		return err
	}
	selection, err := c.selection(in.flags.rules())
	page.AddBursts(found, selection.Except)
	return err
}

func (c *reportCommand) checkOutput() error {
	switch ending := endingOf(c.Output); {
	case c.Output == "" && isTerminal(os.Stdout):
		return usagef("name the page to write, as in -o report.html")
	case c.Output == "", c.Output == "-":
		c.Output = "-"
	case ending != "html" && ending != "htm":
		return usagef("a report is a web page: end the name of %s in .html", c.Output)
	}
	return c.checkSubjects([]string{c.Output})
}
