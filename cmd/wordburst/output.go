package main

import (
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wordburst/internal/broker"
	"wordburst/sink"
	"wordburst/sink/parquet"
	"wordburst/sink/tabular"
	"wordburst/sink/wbs"
)

// encoders are named by a file's ending, or by --format.
var encoders = map[string]sink.Encoder{
	"tsv":     tabular.TSV,
	"csv":     tabular.CSV,
	"jsonl":   tabular.JSONLines,
	"parquet": parquet.Encode,
	"wbs":     func(w io.Writer, r sink.Result) error { return wbs.File{Summary: r.Summary, Stats: r.Stats}.Write(w) },
}

// outputFlags say where a table goes.
type outputFlags struct {
	Outputs []string `json:"-" name:"output" short:"o" group:"output" sep:"none" placeholder:"FILE" help:"Write the table to a .tsv, .csv, .jsonl or .parquet file or a kafka://HOST:PORT/TOPIC, or the summary to a .wbs file. May be repeated."`
	Format  string   `json:"-" group:"output" enum:"auto,table,tsv,csv,jsonl" default:"auto" placeholder:"FORMAT" help:"Format of standard output: table, tsv, csv or jsonl (default: table on a terminal, else tsv)."`
	Stats   string   `json:"-" group:"output" placeholder:"FILE" help:"Write the settings and counts as JSON."`

	topics topicOutputs
}

// check finds a wrong output before the work is done, not after.
func (f *outputFlags) check(inputs []string) error {
	topics, paths := splitTopics(f.Outputs)
	for _, path := range paths {
		if path != "-" && f.encoder(path) == nil {
			return usagef("cannot tell the format of %s: end its name in .%s", path, strings.Join(slices.Sorted(maps.Keys(encoders)), ", ."))
		}
	}
	if err := checkPaths(inputs, append(paths, f.Stats)...); err != nil {
		return err
	}
	return f.topics.check(topics, inputs)
}

func (f *outputFlags) encoder(path string) sink.Encoder {
	if filepath.Ext(path) != "" {
		return encoders[endingOf(path)]
	}
	return encoders[f.Format]
}

func endingOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// storesSummary reports whether an output needs the rare words too.
func (f *outputFlags) storesSummary() bool {
	_, paths := splitTopics(f.Outputs)
	return slices.ContainsFunc(paths, func(path string) bool { return endingOf(path) == "wbs" })
}

// deliver writes a result to every output, and stats to --stats. draw is called only for a terminal.
func (f *outputFlags) deliver(ctx context.Context, result sink.Result, stats any, draw func(*tabular.Page)) error {
	sinks := f.sinks(func(w io.Writer, result sink.Result) error {
		var page tabular.Page
		draw(&page)
		return page.Encode(w, result)
	})
	return sink.Write(ctx, result, append(statsSinks(f.Stats, stats), sinks...)...)
}

// sinks returns the outputs. readable writes the table for people.
func (f *outputFlags) sinks(readable sink.Encoder) (sinks []sink.Sink) {
	for _, path := range f.Outputs {
		if broker.IsAddress(path) {
			sinks = append(sinks, topicSink{&f.topics, path})
		} else if path != "-" {
			sinks = append(sinks, fileSink(path, f.encoder(path)))
		}
	}
	switch {
	case !f.prints():
		return sinks
	case f.printsReadably():
		return append(sinks, fileSink("-", readable))
	case f.Format == "auto":
		return append(sinks, fileSink("-", tabular.TSV))
	}
	return append(sinks, fileSink("-", encoders[f.Format]))
}

func (f *outputFlags) prints() bool { return len(f.Outputs) == 0 || slices.Contains(f.Outputs, "-") }

func (f *outputFlags) printsReadably() bool {
	return f.prints() && (f.Format == "table" || f.Format == "auto" && isTerminal(os.Stdout))
}

func fileSink(path string, encode sink.Encoder) sink.Sink {
	if path == "-" {
		return sink.Stream{To: os.Stdout, Encode: encode}
	}
	return sink.File{Path: path, Encode: encode}
}
