package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/dustin/go-humanize"

	"wordburst/internal/job"
	"wordburst/pipeline"
	"wordburst/source/files"
)

type runCommand struct {
	Job string `arg:"" help:"YAML file of inputs, outputs and any flags of analyze."`
	analyzeCommand
	State string `group:"resources" placeholder:"DIR" help:"Folder for the job's cache, lock and record (default: beside the job, as NAME.state)."`
}

func (*runCommand) Help() string {
	return `Over files, the result is always that of a run from nothing; over a topic, posts still count once retention has deleted them. Paths in the job are relative to it, and an output's name may hold {date} and {time}. A job looks like this:

	inputs: [archive/*.mbox]
	outputs: ["tables/beta-{date}.tsv"]
	min-count: 500

Examples:

	wordburst run nightly.yaml
	wordburst run nightly.yaml --cutoff 100 -o trial.csv`
}

func (c *runCommand) Run(ctx context.Context, command *kong.Context) error {
	if len(c.Inputs) == 0 {
		return usagef("%s names no input: add a line such as inputs: [archive/*.mbox]", c.Job)
	}
	c.State = cmp.Or(c.State, strings.TrimSuffix(c.Job, filepath.Ext(c.Job))+".state")
	isOwn, err := job.Own(slices.Concat(c.Outputs, []string{c.Stats, c.State, c.Words, c.ExcludeWords}, configFiles(command))...)
	if err != nil {
		return err
	}
	c.dateOutputs(time.Now())

	in, options, err := c.newInput()
	if err != nil {
		return err
	}
	defer in.close()
	record, err := job.Run(ctx, job.Job{
		State: c.State, Options: options, Outputs: c.outputs(),
		ParseSettings: c.parseSettings(), Settings: c.settings(command),
		List: func(ctx context.Context, memo files.Memo) (job.Listing, error) { return c.list(ctx, in, memo, isOwn) },
		Analyse: func(ctx context.Context, corpus *pipeline.Corpus) (*pipeline.Stats, error) {
			if corpus != nil {
				in.use(corpus)
			}
			err := c.analyse(ctx, in)
			return in.Stats, err
		},
	})
	in.progress.stop()
	noteRun(record)
	return err
}

func (c *runCommand) dateOutputs(now time.Time) {
	for i, name := range c.Outputs {
		c.Outputs[i] = job.Dated(name, now)
	}
	c.Stats = job.Dated(c.Stats, now)
}

// outputs returns all that the job writes, or nothing if some of it must be
// printed, and so cannot be left standing.
func (c *runCommand) outputs() []string {
	if c.prints() || c.Stats == "-" {
		return nil
	}
	return slices.DeleteFunc(append(slices.Clone(c.Outputs), c.Stats), func(path string) bool { return path == "" })
}

// prepare makes the outputs' folders, and fails before the work if it can.
func (c *runCommand) prepare() (err error) {
	_, paths := splitTopics(append(slices.Clone(c.Outputs), c.Stats))
	for _, path := range paths {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777))
	}
	return cmp.Or(err, c.checkMeasures(), c.checkFiles(&c.readFlags, &c.outputFlags, c.Inputs...), job.CheckMounted(c.Inputs))
}

func (c *runCommand) list(ctx context.Context, in *input, memo files.Memo, isOwn func(string) bool) (job.Listing, error) {
	if err := c.prepare(); err != nil {
		return job.Listing{}, err
	}
	topics, paths := splitTopics(c.Inputs)
	set, err := in.listFiles(ctx, paths, memo, isOwn)
	if err != nil {
		return job.Listing{}, err
	} else if len(set.Files) == 0 {
		noteSkipped(set.Skipped)
	}
	listing, err := job.Files(set)
	if err != nil || len(topics) == 0 {
		return listing, err
	}
	return c.addTopics(ctx, in, listing, topics)
}

func noteRun(record *job.Report) {
	if record == nil {
		return
	}
	noteSome(record.Notes, func(note string) string { return note })
	var parsed, bytes int64
	for _, in := range record.Inputs {
		if in.ParsedFrom != nil {
			parsed, bytes = parsed+1, bytes+in.ParsedBytes
		}
	}
	switch record.Status {
	case job.UpToDate:
		notef("Nothing has changed, so the outputs stand.")
	case job.Analysed:
		notef("Parsed %s, in %d of %s.", humanize.Bytes(uint64(bytes)), parsed, plural(len(record.Inputs), "input"))
	case job.Failed:
	}
}
