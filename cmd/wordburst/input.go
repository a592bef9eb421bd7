package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/source"
	"wordburst/source/files"
)

// An input is the open corpus of a command's INPUT arguments.
type input struct {
	*pipeline.Corpus
	skipped  []files.Skipped
	progress *progress
	closers  []func()
}

// open reads an archive, or gets running text ready to be read. Close the result.
func (f *readFlags) open(ctx context.Context, names []string, replayable bool) (in *input, err error) {
	options, err := f.pipelineOptions()
	if err != nil {
		return nil, err
	}
	options.Replayable = replayable
	limitMemory(options.Memory)

	in = &input{progress: startProgress()}
	src, err := in.openFiles(ctx, f, names)
	if err == nil {
		in.Corpus, err = pipeline.Open(ctx, src, options)
	}
	if err != nil {
		in.close()
		return nil, err
	}
	in.closers = append(in.closers, in.Corpus.Close)
	return in, nil
}

func (in *input) openFiles(ctx context.Context, f *readFlags, names []string) (source.Source, error) {
	if i := slices.Index(names, "-"); i >= 0 && slices.Contains(names[i+1:], "-") {
		return nil, usagef("standard input can be named only once")
	}
	options, err := f.fileOptions()
	if err != nil {
		return nil, err
	}
	options.Stdin = os.Stdin
	set, err := files.Open(ctx, names, options)
	if err != nil {
		return nil, err
	}
	src := set.Source(set.Files...)
	in.skipped, in.closers = set.Skipped, append(in.closers, set.Close, src.Close)
	in.progress.follow(set.Progress)
	if flag := f.archiveFlag(); flag != "" && len(set.Files) > 0 && !src.HasPosts() {
		return nil, usagef("%s needs an archive of posts, and %s is running text", flag, set.Files[0].Name)
	}
	return src, nil
}

func (in *input) close() {
	in.progress.stop()
	for _, closer := range slices.Backward(in.closers) {
		closer()
	}
}

// summarise counts the words used at least minCount times, and fails if there are no words at all.
func (in *input) summarise(ctx context.Context, minCount uint64) (*recur.Summary, error) {
	summary, err := in.Summarise(ctx, minCount)
	in.progress.stop()
	if err == nil && summary.Length == 0 {
		err = in.whyNoWords()
	}
	return summary, err
}

func (in *input) whyNoWords() error {
	noteSkipped(in.skipped)
	stats := in.Stats
	switch {
	case stats.ArchiveStats != nil && stats.PostsUsed == 0 && stats.PostsRead > 0:
		return fmt.Errorf("no words: all %s were dropped (%s)%s", plural(stats.PostsRead, "post"), describeDropped(stats.Dropped), wayOut(stats.Dropped))
	case stats.UndecodableWords > 0:
		return errors.New("no words: none could be decoded; name the encoding with --encoding")
	case stats.ArchiveStats != nil:
		return errors.New("no words: the posts hold nothing but quotes, attachments or the like; see --quotes keep")
	case len(in.skipped) > 0:
		return errors.New("no words in the files that were read; --include reads skipped ones")
	}
	return errors.New("no words: the input is empty, or holds only what the rules drop (see --numbers and --tokens)")
}

func wayOut(dropped map[source.Reason]int64) string {
	switch {
	case dropped[source.ShortThread] > 0:
		return "; --min-posts 1 keeps posts with no replies"
	case dropped[source.NotSelected] > 0 || dropped[source.OutsideDates] > 0:
		return "; check --where, --since and --until"
	case dropped[source.Malformed] > 0:
		return "; for JSON, name the text's field with --field text=PATH"
	}
	return ""
}
