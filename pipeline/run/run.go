// Package run does all that the command wordburst does, for a Go program:
//
//	result, err := run.Do(ctx, run.Request{
//		Inputs:   []string{"archive/"}, // or "kafka://localhost:9092/posts"
//		Outputs:  []string{"beta.parquet"},
//		MinCount: 500,
//	})
//
// A [Request] is a command line as plain data. Its [pipeline.Settings] are the flags, and
// those left zero take the command's defaults. The [Result] holds the table, the account of
// what was read, and the notes that the command would print. An error that is a
// [pipeline.UsageError] is a mistake in the request.
package run

import (
	"context"
	"fmt"
	"io"

	"wordburst/internal/objects"
	"wordburst/internal/progress"
	"wordburst/pipeline"
	"wordburst/pipeline/table"
	"wordburst/pipeline/token"
	"wordburst/sink"
	"wordburst/sink/output"
	"wordburst/sink/tabular"
	"wordburst/source"
	"wordburst/source/files"
)

// A Request says what to do.
type Request struct {
	// Command is the name of one of [Commands]. Empty means "analyze".
	Command string `json:"command"`
	// Figure is what "plot" draws.
	Figure string `json:"figure" stage:"run" arg:"" name:"kind" help:"The figure to draw, as listed above."`
	// Job is the path of the job that "run" runs. The caller reads its settings.
	Job string `json:"job" stage:"run" arg:"" help:"YAML file of inputs, outputs and any flags of analyze."`
	// Term is what "explain" explains.
	Term string `json:"term" stage:"measure" arg:"" name:"word" help:"The word, or a phrase in quotes."`
	// Inputs are files, folders, s3://BUCKET/PREFIX, https:// addresses, kafka://HOST:PORT/TOPIC, or - for standard input.
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"Files, folders, s3:// or https:// addresses, kafka:// topics, or - for standard input."`
	// Outputs are files or s3:// objects, in the format of their ending, topics, or - for standard output.
	Outputs []string `json:"outputs" stage:"run" name:"output" short:"o" group:"output" sep:"none" placeholder:"FILE" help:"Write the table to a .tsv, .csv, .jsonl or .parquet file or a kafka://HOST:PORT/TOPIC, or the summary to a .wbs file. A file may be s3://BUCKET/KEY. May be repeated."`
	// Configs are the files that the settings came from. A job does not read them as inputs.
	Configs []string `json:"-"`

	pipeline.Settings `json:"settings"`
}

// A Result is what a command computed. Commands that write pictures or text leave the table empty.
type Result struct {
	// Result holds the Table and, where that is of one corpus, its Summary and Account.
	sink.Result
	// Figures, unless nil, is one row about the whole corpus.
	Figures table.Table
	Skipped []files.Skipped
	Notes   []string
}

// Do carries out a request. It prints nothing, unless an output is "-".
func Do(ctx context.Context, request Request) (*Result, error) { return Runner{}.Do(ctx, request) }

// A Runner connects a request to the process that it runs in. Every field may be left zero.
type Runner struct {
	// Version is written into --stats and reports.
	Version string
	// Print sends the result of a request with no outputs to standard output.
	Print bool
	// Terminal is whether people read standard output.
	Terminal bool
	// Note hears each note as it arises.
	Note func(string)
	// Progress is given a function that tells the run's status, to call from any goroutine until stop
	// is called. That happens before anything is printed, and after a note Progress is called again.
	Progress func(status func() Status) (stop func())
	// Phase hears what kind of work begins, so that a program can pace its garbage collector.
	Phase func(Phase)
}

// A Phase is a kind of work.
type Phase int

// The phases.
const (
	ReadingText Phase = iota
	ReadingPosts
	Recounting // further passes over what was read
	Watching
)

// Do carries out a request.
func (r Runner) Do(ctx context.Context, request Request) (*Result, error) {
	command, err := request.complete()
	if err != nil {
		return nil, err
	}
	ctx = objects.WithStore(ctx, request.S3Metadata)
	request.Inputs = objects.From(ctx).Conceal(request.Inputs) // so that nothing after this can show a secret
	t := &task{Request: request, runner: r, command: command, result: &Result{}, offsets: map[string][]int64{}}
	t.out = &output.Output{Names: t.Outputs, Settings: &t.Settings, Terminal: r.Terminal}
	if len(t.Outputs) == 0 && r.Print {
		t.out.Names = []string{"-"}
	}
	defer t.out.Close()
	ctx = t.trackProgress(ctx)
	defer t.display.end()
	if err := t.readLemmas(); err != nil {
		return nil, err
	} else if err := t.checkObjects(ctx); err != nil {
		return nil, err
	} else if err := command.do(t, ctx); err != nil {
		return nil, err
	}
	return t.result, nil
}

// checkObjects finds an object that cannot be written before the work, not after. A job does so itself, once it has dated their names.
func (t *task) checkObjects(ctx context.Context) error {
	if t.Command == "run" {
		return nil
	}
	return output.CheckObjects(ctx, t.Inputs, append([]string{t.Stats}, t.Outputs...))
}

// A task is a request that is being carried out.
type task struct {
	Request
	runner  Runner
	command *Command
	out     *output.Output
	result  *Result
	lemmas  token.Lemmas
	display display

	// These are of all inputs so far, for the outputs that are topics.
	offsets map[string][]int64
	lanes   []source.StreamStatus
}

func (t *task) notef(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	t.result.Notes = append(t.result.Notes, note)
	if t.runner.Note != nil {
		t.display.pauseFor(func() { t.runner.Note(note) })
	}
}

func (t *task) begin(phase Phase) {
	if t.runner.Phase != nil {
		t.runner.Phase(phase)
	}
}

// deliver writes a result to every output, and stats to --stats. draw is called only for a terminal.
func (t *task) deliver(ctx context.Context, result sink.Result, stats any, draw func(*tabular.Page)) error {
	result.Offsets, result.WantingLanes = t.offsets, source.Wanting(t.lanes)
	t.result.Result = result
	sinks := t.out.Sinks(func(w io.Writer, result sink.Result) error {
		var page tabular.Page
		draw(&page)
		return page.Encode(w, result)
	})
	return t.write(ctx, result, append(t.statsSinks(stats), sinks...))
}

// writeAll writes what is no table to every output.
func (t *task) writeAll(ctx context.Context, stats any, write func(path string, w io.Writer) error) error {
	sinks := t.statsSinks(stats)
	for _, path := range t.out.Names {
		sinks = append(sinks, output.File(path, func(w io.Writer, _ sink.Result) error { return write(path, w) }))
	}
	return t.write(ctx, sink.Result{}, sinks)
}

func (t *task) write(ctx context.Context, result sink.Result, sinks []sink.Sink) error {
	if t.out.Prints() || t.Stats == "-" {
		t.display.end()
	}
	defer progress.Begin(ctx, "writing").End()
	return sink.Write(ctx, result, sinks...)
}
