package main

import (
	"context"
	"io"
	"os"

	"wordburst/internal/atomicfile"
	"wordburst/sink"
)

type wordsCommand struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"Files, folders, kafka://HOST:PORT/TOPIC, or - for standard input."`
	readFlags
	Posts  bool   `json:"-" group:"output" help:"Print a line of JSON for each post: its id, thread, time, place and words."`
	Output string `json:"-" group:"output" short:"o" default:"-" placeholder:"FILE" help:"Write to this file."`
	Stats  string `json:"-" group:"output" placeholder:"FILE" help:"Write the settings and counts as JSON."`
}

func (*wordsCommand) Help() string {
	return `Examples:

	wordburst words book.txt | head
	wordburst words --posts list.mbox -o posts.jsonl
	wordburst words book.txt | my-lemmatiser | wordburst analyze --tokens whitespace -`
}

func (c *wordsCommand) Run(ctx context.Context) error {
	if err := checkPaths(c.Inputs, c.Output, c.Stats); err != nil {
		return err
	}
	return c.withInput(ctx, c.Inputs, purpose{onlyPrints: true}, c.print)
}

func (c *wordsCommand) print(ctx context.Context, in *input) (err error) {
	if in.Corpus == nil {
		return usagef("words needs the text: a summary does not hold the words in order")
	} else if c.Posts && !in.isArchive() {
		return usagef("--posts needs an archive of posts, not running text")
	}
	var stats *runStats
	write := func(w io.Writer) (err error) {
		stats, err = c.write(ctx, in, w)
		return err
	}
	if c.Output == "-" {
		in.progress.stop() // it would garble the words, or what the next command prints
		err = write(os.Stdout)
	} else {
		err = atomicfile.Write(ctx, c.Output, write)
	}
	if err != nil {
		return err
	}
	stats.note()
	return sink.Write(ctx, sink.Result{}, stats.sinks(c.Stats)...)
}

func (c *wordsCommand) write(ctx context.Context, in *input, w io.Writer) (*runStats, error) {
	write := in.WriteWords
	if c.Posts {
		write = in.WritePosts
	}
	length, distinct, err := write(ctx, w)
	in.progress.stop()
	if err == nil && length == 0 {
		err = in.whyNoWords()
	}
	return in.stats(c, length, distinct), err
}
