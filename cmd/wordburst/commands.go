package main

import (
	"context"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"wordburst/pipeline/collate"
	"wordburst/source"
)

// commandLine holds the flags that every command takes.
type commandLine struct {
	Config  string           `placeholder:"FILE|PRESET" help:"Take settings from a YAML file, or the preset paper-usenet or paper-books. Flags win."`
	Version kong.VersionFlag `help:"Print the version."`
}

var flagVariables = kong.Vars{
	"input_formats": "auto,text," + joinAll(formats, source.Format.Name),
	"collations":    joinAll(collate.Collations, func(c collate.Collation) string { return string(c) }),
}

var flagGroups = kong.Groups{
	"input": "Input:", "words": "Words:", "posts": "Archives:", "fit": "Fit:", "output": "Output:",
	"kafka": "Kafka:", "resources": "Resources:",
}

func joinAll[T any](items []T, name func(T) string) string {
	var names []string
	for _, item := range items {
		names = append(names, name(item))
	}
	return strings.Join(names, ",")
}

// commands returns the command with a name or, if there is none, them all.
func commands(only string) (all []kong.Option) {
	for _, c := range []struct {
		name       string
		command    any
		help, tags string
	}{
		{"analyze", &analyzeCommand{}, "Fit β for every frequent word.", ""},
		{"words", &wordsCommand{}, "Print the words exactly as they are counted.", ""},
		{"keywords", &keywordsCommand{}, "Rank the words that characterise a corpus.", ""},
		{"classes", &classesCommand{}, "Relate β to semantic class and frequency.", ""},
		{"compare", &compareCommand{}, "Set corpora side by side, and find the words whose β differs.", ""},
		{"simulate", &simulateCommand{}, "Generate text or positions from the paper's model.", ""},
		{"report", &reportCommand{}, "Write one HTML page to explore, which works offline.", ""},
		{"plot", &plotCommand{}, "Draw one figure as SVG, PNG or PDF.", ""},
		{"run", &runCommand{}, "Run a job: analyse a growing corpus, and parse only what has changed.", ""},
		{"publish", &publishCommand{}, "Send an archive's posts to a Kafka topic, in time order and keyed by thread.", ""},
		{"watch", &watchCommand{}, "Count a live forum without end: a topic, a pipe, or a growing file or folder.", ""},
		{"bursts", &burstsCommand{}, "List the times at which a word was used more than its own habit explains.", `set:"min_posts=1"`},
		{"completion", &completionCommand{}, "Print a script that completes commands and flags in a shell.", ""},
	} {
		all = append(all, kong.DynamicCommand(c.name, c.help, "", c.command, c.tags))
		if c.name == only {
			return all[len(all)-1:]
		}
	}
	return all
}

const description = `Measure how bursty each word of a corpus is. The gaps between a word's uses follow a stretched exponential, whose exponent β is near 1 for "also" and near 0.3 for a name or topic.

Examples:

	wordburst analyze book.txt
	wordburst analyze archive/ -o beta.csv
	wordburst analyze --help`

// newParser knows only the named command, if there is such a one. To build them
// all would take a quarter of a short run's time.
func newParser(ctx context.Context, command string) *kong.Kong {
	return kong.Must(&commandLine{}, append(commands(command), kong.Name("wordburst"), kong.Description(description),
		kong.Vars{"version": "wordburst " + version()}, flagVariables, flagGroups,
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.BindTo(ctx, (*context.Context)(nil)))...)
}

// allCommands is the model of the whole command line.
var allCommands = sync.OnceValue(func() *kong.Node { return newParser(context.Background(), "").Model.Node })

func selected(command *kong.Context) any { return command.Selected().Target.Addr().Interface() }
