package main

import (
	"context"
	"os"
	"slices"

	"wordburst/internal/live"
	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/sink/wbs"
	"wordburst/source"
	"wordburst/source/files"
)

// An input is what a command's INPUT arguments hold: a corpus, or stored summaries.
type input struct {
	*pipeline.Corpus // nil for summaries, which have no positions
	Stats            *pipeline.Stats

	flags     *readFlags
	summaries summaryReader
	skipped   []files.Skipped
	lanes     []live.StreamStatus
	progress  *progress
	closers   []func()
}

// A summaryReader gives stored counts, with at least the words used minCount times.
type summaryReader func(ctx context.Context, minCount uint64) (wbs.File, error)

// A purpose is what a command will do with the words. The zero value summarises them once.
type purpose struct{ replays, onlyPrints bool }

// withInput reads an archive, or gets running text or summaries ready to be read.
// It closes the input once use returns.
func (f *readFlags) withInput(ctx context.Context, names []string, p purpose, use func(context.Context, *input) error) error {
	in, options, err := f.newInput()
	if err != nil {
		return err
	}
	defer in.close()
	options.Replayable, options.NoSummary = p.replays, p.onlyPrints
	if err := in.open(ctx, names, options); err != nil {
		return err
	}
	return use(ctx, in)
}

func (f *readFlags) newInput() (*input, pipeline.Options, error) {
	options, err := f.pipelineOptions()
	if err != nil {
		return nil, options, err
	}
	return &input{flags: f, progress: startProgress()}, options, nil
}

func (in *input) open(ctx context.Context, names []string, options pipeline.Options) error {
	src, err := in.openSource(ctx, names)
	if err != nil || in.summaries != nil {
		return err
	}
	paceForReading(src)
	corpus, err := pipeline.Open(ctx, src, options)
	if err == nil {
		in.use(corpus)
	}
	return err
}

// openSource returns no source for summaries.
func (in *input) openSource(ctx context.Context, names []string) (source.Source, error) {
	if slices.ContainsFunc(names, namesLedger) {
		return nil, in.openLedger(names)
	} else if topics, paths := splitTopics(names); len(topics) > 0 {
		return in.openMixed(ctx, topics, paths)
	}
	set, err := in.openFiles(ctx, names)
	if err != nil || in.summaries != nil {
		return nil, err
	}
	return in.fileSource(set), nil
}

func (in *input) fileSource(set *files.Set) source.Source {
	src := set.Source(set.Files...)
	in.closers = append(in.closers, src.Close)
	return src
}

func (in *input) use(corpus *pipeline.Corpus) {
	in.Corpus, in.Stats, in.closers = corpus, corpus.Stats, append(in.closers, corpus.Close)
}

func (in *input) openFiles(ctx context.Context, names []string) (*files.Set, error) {
	if len(names) == 0 {
		return nil, usagef("no input: name a file, folder or topic, or - for standard input")
	} else if namesStdinTwice(names) {
		return nil, errStdinTwice
	}
	set, err := in.listFiles(ctx, names, nil, nil)
	if err != nil {
		return nil, err
	}
	return set, checkFound(set.Files, in.flags.outputs)
}

var errStdinTwice = usagef("standard input can be named only once")

func namesStdinTwice(inputs []string) bool {
	i := slices.Index(inputs, "-")
	return i >= 0 && slices.Contains(inputs[i+1:], "-")
}

// listFiles finds the files of some inputs, less those to ignore. Only a job has a memo.
func (in *input) listFiles(ctx context.Context, names []string, memo files.Memo, ignore func(string) bool) (*files.Set, error) {
	options, err := in.flags.fileOptions()
	if err != nil {
		return nil, err
	}
	options.Stdin, options.Memo, options.Ignore = os.Stdin, memo, ignore
	set, err := files.Open(ctx, names, options)
	if err != nil {
		return nil, err
	}
	in.skipped, in.closers, in.summaries = set.Skipped, append(in.closers, set.Close), nil
	in.progress.follow(set.Progress)
	switch flag := in.flags.archiveFlag(); {
	case set.Kind() == files.Summary:
		in.summaries = func(ctx context.Context, minCount uint64) (wbs.File, error) { return readSummaries(ctx, set, minCount) }
	case set.Kind() == files.Text && len(set.Files) > 0 && flag != "":
		return nil, usagef("%s needs an archive of posts, and %s is running text", flag, set.Files[0].Name)
	}
	return set, nil
}

func (in *input) isArchive() bool { return in.Corpus != nil && in.HasPosts() }

func (in *input) close() {
	in.progress.stop()
	for _, closer := range slices.Backward(in.closers) {
		closer()
	}
}

// summarise counts at least the words used minCount times, and fails if there are
// no words at all. Stored summaries set the flags to those they were made with.
func (in *input) summarise(ctx context.Context, minCount uint64) (*recur.Summary, error) {
	defer in.progress.stop()
	if in.summaries != nil {
		stored, err := in.summaries(ctx, minCount)
		if err != nil {
			return nil, err
		}
		in.Stats = stored.Stats
		return stored.Summary, in.flags.adopt(stored.Summary.Settings)
	}
	summary, err := in.Summarise(ctx, minCount)
	if err != nil {
		return nil, err
	} else if summary.Length == 0 {
		in.progress.stop()
		return nil, in.whyNoWords()
	}
	reclaimCounter(summary)
	return summary, nil
}
