// Package output turns the names that a user gives with -o into sinks.
package output

import (
	"context"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wordburst/internal/broker"
	"wordburst/internal/sink/kafka"
	"wordburst/internal/topics"
	"wordburst/pipeline"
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
	"wbs": func(w io.Writer, r sink.Result) error {
		return wbs.File{Summary: r.Summary, Account: r.Account}.Write(w)
	},
}

// An Output is where a command's table goes. Close it after use.
type Output struct {
	// Names are files, s3:// objects, kafka:// topics, or - for standard output.
	Names []string
	// Settings, which must be complete, give the format of standard output and the way to the brokers.
	Settings *pipeline.Settings
	// Terminal is whether people read standard output.
	Terminal bool
	// Log hears of retries. Nil means the default logger.
	Log *slog.Logger

	topics  map[string]*kafka.Sink // each remembers what it wrote
	closers []func()
}

// Check finds a wrong output before the work is done, not after. inputs are all that is to be read.
func (o *Output) Check(ctx context.Context, inputs []string) error {
	addresses, paths := topics.Split(o.Names)
	for _, path := range paths {
		if path != "-" && o.encoder(path) == nil {
			return pipeline.Usagef("cannot tell the format of %s: end its name in .%s", path, strings.Join(slices.Sorted(maps.Keys(encoders)), ", ."))
		}
	}
	if err := CheckPaths(inputs, append(paths, o.Settings.Stats)...); err != nil {
		return err
	}
	return o.checkTopics(ctx, addresses, inputs)
}

func (o *Output) encoder(path string) sink.Encoder {
	if filepath.Ext(path) != "" {
		return encoders[Ending(path)]
	}
	return encoders[o.Settings.Format]
}

// Ending returns what follows the last dot of a file's name, in lower case.
func Ending(path string) string { return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) }

// NamesTable reports whether --format or an ending asks for a table.
func (o *Output) NamesTable() bool {
	return encoders[o.Settings.Format] != nil || slices.ContainsFunc(o.Names, func(path string) bool { return o.encoder(path) != nil })
}

// StoresSummary reports whether an output needs the rare words too.
func (o *Output) StoresSummary() bool {
	_, paths := topics.Split(o.Names)
	return slices.ContainsFunc(paths, func(path string) bool { return Ending(path) == "wbs" })
}

// Prints reports whether standard output is among the outputs.
func (o *Output) Prints() bool { return slices.Contains(o.Names, "-") }

// PrintsReadably reports whether standard output gets a page for people, in place of the table.
func (o *Output) PrintsReadably() bool {
	return o.Prints() && (o.Settings.Format == "table" || o.Settings.Format == "auto" && o.Terminal)
}

// Sinks returns the outputs. readable writes the table for people.
func (o *Output) Sinks(readable sink.Encoder) (sinks []sink.Sink) {
	for _, name := range o.Names {
		if broker.IsAddress(name) {
			sinks = append(sinks, topicSink{o, name})
		} else if name != "-" {
			sinks = append(sinks, File(name, o.encoder(name)))
		}
	}
	switch {
	case !o.Prints():
		return sinks
	case o.PrintsReadably():
		return append(sinks, File("-", readable))
	case o.Settings.Format == "auto":
		return append(sinks, File("-", tabular.TSV))
	}
	return append(sinks, File("-", encoders[o.Settings.Format]))
}

// File returns the sink of a file, or for - of standard output.
func File(path string, encode sink.Encoder) sink.Sink {
	if path == "-" {
		return sink.Stream{To: os.Stdout, Encode: encode}
	}
	return sink.File{Path: path, Encode: encode}
}

// Close releases the connections to brokers.
func (o *Output) Close() {
	for _, closer := range o.closers {
		closer()
	}
}
