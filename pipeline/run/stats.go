package run

import (
	"context"
	"encoding/json"
	"io"

	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/table"
	"wordburst/sink"
	"wordburst/sink/output"
	"wordburst/sink/tabular"
	"wordburst/source"
	"wordburst/source/files"
)

// stats is the content of --stats, and of the notes on what was read.
type stats struct {
	Corpus   string `json:"corpus,omitempty"`
	Version  string `json:"version"`
	Settings any    `json:"settings"`
	Words    uint64 `json:"words"`
	Distinct int    `json:"distinct"`
	*pipeline.Account
	Skipped []files.Skipped       `json:"skipped,omitempty"`
	Lanes   []source.StreamStatus `json:"lanes,omitempty"` // of a group
	Figures json.RawMessage       `json:"figures,omitempty"`
}

func (t *task) statsOf(c *corpus, words uint64, distinct int) *stats {
	return &stats{
		Version: t.runner.Version, Settings: t.shownSettings(), Words: words, Distinct: distinct,
		Account: c.account, Skipped: c.input.Skipped(), Lanes: c.input.Lanes,
	}
}

// deliverTable is deliver for a table about one corpus. figures, unless nil, is one row.
func (t *task) deliverTable(ctx context.Context, c *corpus, summary *recur.Summary, rows, figures table.Table, draw func(*tabular.Page)) error {
	stats := t.statsOf(c, summary.Length, summary.Distinct)
	if figures != nil {
		t.result.Figures, stats.Figures = figures, tabular.AppendJSON(nil, figures, 0)
	}
	return t.deliver(ctx, sink.Result{Table: rows, Summary: summary, Account: c.account}, stats, draw)
}

// statsSinks returns the sink of --stats, if it was asked for.
func (t *task) statsSinks(stats any) []sink.Sink {
	if t.Stats == "" {
		return nil
	}
	return []sink.Sink{output.File(t.Stats, func(w io.Writer, _ sink.Result) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(stats)
	})}
}
