package run

import (
	"context"
	"io"
	"os"

	"wordburst/pipeline"
	"wordburst/sink"
	"wordburst/sink/output"
)

func (t *task) words(ctx context.Context) error {
	if len(t.out.Names) != 1 {
		return pipeline.Usagef("words writes to one output")
	} else if err := output.CheckPaths(append([]string{t.Lemmas}, t.Inputs...), t.out.Names[0], t.Stats); err != nil {
		return err
	}
	return t.withCorpus(ctx, t.Inputs, purpose{onlyPrints: true}, func(c *corpus) error { return t.printWords(ctx, c) })
}

func (t *task) printWords(ctx context.Context, c *corpus) (err error) {
	if c.Corpus == nil {
		return pipeline.Usagef("words needs the text: a summary does not hold the words in order")
	} else if t.Posts && !c.isArchive() {
		return pipeline.Usagef("--posts needs an archive of posts, not running text")
	}
	var read *stats
	write := func(w io.Writer) (err error) {
		read, err = t.writeWords(ctx, c, w)
		return err
	}
	if t.out.Prints() {
		t.display.end() // it would garble the words, or what the next command prints
		err = write(os.Stdout)
	} else {
		err = sink.Write(ctx, sink.Result{}, output.File(t.out.Names[0], func(w io.Writer, _ sink.Result) error { return write(w) }))
	}
	if err != nil {
		return err
	}
	t.noteRead(read)
	t.result.Account, t.result.Skipped = read.Account, read.Skipped
	return sink.Write(ctx, sink.Result{}, t.statsSinks(read)...)
}

func (t *task) writeWords(ctx context.Context, c *corpus, w io.Writer) (*stats, error) {
	write := c.WriteWords
	if t.Posts {
		write = c.WritePosts
	}
	length, distinct, err := write(ctx, w)
	c.stopProgress()
	if err == nil {
		err = t.checkWords(c, length)
	}
	return t.statsOf(c, length, distinct), err
}
