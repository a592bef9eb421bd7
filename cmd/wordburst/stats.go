package main

import (
	"encoding/json"
	"io"

	"wordburst/internal/live"
	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/table"
	"wordburst/sink"
	"wordburst/sink/tabular"
	"wordburst/source/files"
)

// runStats is the content of --stats, and of the lines on standard error.
type runStats struct {
	Version  string `json:"version"`
	Settings any    `json:"settings"`
	Words    uint64 `json:"words"`
	Distinct int    `json:"distinct"`
	*pipeline.Stats
	Skipped []files.Skipped     `json:"skipped,omitempty"`
	Lanes   []live.StreamStatus `json:"lanes,omitempty"` // of a group
}

func (in *input) stats(settings any, words uint64, distinct int) *runStats {
	return &runStats{version(), settings, words, distinct, in.Stats, in.skipped, in.lanes}
}

// A finding is the content of --stats for a command that computes figures.
type finding struct {
	Corpus string `json:"corpus,omitempty"`
	*runStats
	Figures json.RawMessage `json:"figures,omitempty"`
}

// findings returns the result and stats of a table about one input. figures, unless nil, is one row.
func (in *input) findings(settings any, summary *recur.Summary, t, figures table.Table) (sink.Result, finding) {
	stats := finding{runStats: in.stats(settings, summary.Length, summary.Distinct)}
	if figures != nil {
		stats.Figures = tabular.AppendJSON(nil, figures, 0)
	}
	return sink.Result{Table: t, Summary: summary, Stats: in.Stats}, stats
}

// sinks returns the sink of --stats, if it was asked for.
func (s *runStats) sinks(path string) []sink.Sink { return statsSinks(path, s) }

func statsSinks(path string, stats any) []sink.Sink {
	if path == "" {
		return nil
	}
	return []sink.Sink{fileSink(path, func(w io.Writer, _ sink.Result) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(stats)
	})}
}
