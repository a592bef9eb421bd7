package run

import (
	"context"
	"io"

	"wordburst/pipeline"
	"wordburst/sink"
	"wordburst/sink/output"
	"wordburst/source/files"
	"wordburst/source/jsonl"
)

// cleanStats is the content of --stats. It has no count of posts for running text.
type cleanStats struct {
	Version  string          `json:"version"`
	Settings any             `json:"settings"`
	Posts    *int64          `json:"posts_read,omitempty"`
	Skipped  []files.Skipped `json:"skipped,omitempty"`
}

func (t *task) clean(ctx context.Context) error {
	options, err := t.Options()
	if err != nil {
		return err
	} else if len(t.out.Names) != 1 {
		return pipeline.Usagef("clean writes to one output")
	} else if err := output.CheckPaths(t.Inputs, t.out.Names[0], t.Stats); err != nil {
		return err
	}
	c, err := t.open(ctx, t.Inputs)
	if err != nil {
		return err
	}
	defer c.close()
	if c.input.HasSummaries() {
		return pipeline.Usagef("clean needs the text, which a summary does not hold")
	}
	var posts int64
	if t.out.Prints() {
		t.display.end() // it would garble the text
	}
	err = sink.Write(ctx, sink.Result{}, output.File(t.out.Names[0], func(w io.Writer, _ sink.Result) (err error) {
		posts, err = pipeline.WriteCleaned(ctx, c.input.Source, options, t.By, jsonl.Append, w)
		return err
	}))
	c.stopProgress()
	if err != nil {
		return err
	}
	t.result.Skipped = c.input.Skipped()
	t.noteSkipped(t.result.Skipped)
	stats := cleanStats{Version: t.runner.Version, Settings: t.shownSettings(), Skipped: t.result.Skipped}
	if c.input.Source.HasPosts() {
		stats.Posts = &posts
	}
	return sink.Write(ctx, sink.Result{}, t.statsSinks(stats)...)
}
