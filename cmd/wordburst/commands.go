package main

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"wordburst/internal/source/formats"
	"wordburst/pipeline"
	"wordburst/pipeline/run"
)

// commandLine holds the flags that every command takes.
type commandLine struct {
	HelpAll helpAllFlag      `help:"Show every flag of the command."`
	Config  string           `placeholder:"FILE|PRESET" help:"Take settings from a YAML file, or the preset paper-usenet or paper-books. Flags win."`
	Version kong.VersionFlag `help:"Print the version."`
}

var flagGroups = kong.Groups{
	"input": "Input:", "words": "Words:", "posts": "Archives:", "fit": "Fit:", "output": "Output:",
	"watch": "Watching:", "live": "Live counts:", "bursts": "Bursts:", "kafka": "Kafka:", "resources": "Resources:",
}

// commands returns the command with a name or, if there is none, them all.
func commands(only string) (all []kong.Option) {
	for _, c := range run.Commands {
		if c.Name == only {
			return []kong.Option{grammarOf(c)}
		}
	}
	for _, c := range run.Commands {
		all = append(all, grammarOf(c))
	}
	return append(all, kong.DynamicCommand("completion", "Print a script that completes commands and flags in a shell.", "", &completionCommand{}))
}

// grammarOf makes a struct of the fields that a command takes, from which kong makes its flags.
func grammarOf(c run.Command) kong.Option {
	fields := c.Fields()
	for i, f := range fields {
		fields[i].Tag += reflect.StructTag(fmt.Sprintf(" name:%q field:%q", pipeline.FlagOf(f.Tag), f.Name))
	}
	return kong.DynamicCommand(c.Name, c.Help, "", reflect.New(reflect.StructOf(fields)).Interface())
}

func addDetails(parser *kong.Kong) error {
	for _, node := range parser.Model.Children {
		node.Detail = cmp.Or(details[node.Name], node.Detail)
	}
	return nil
}

// newParser knows only the named command, if there is such a one. To build them
// all would take a quarter of a short run's time.
func newParser(command string) *kong.Kong {
	return kong.Must(&commandLine{}, append(commands(command), kong.Name("wordburst"), kong.Description(description),
		kong.Vars{"version": "wordburst " + version(), "input_formats": strings.Join(formats.Names(), ",")}, flagGroups,
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.Help(printShortHelp), kong.PostBuild(addDetails))...)
}

// allCommands is the model of the whole command line.
var allCommands = sync.OnceValue(func() *kong.Node { return newParser("").Model.Node })

// requestOf returns what a command line asks for. typed holds the flags that no file of settings added.
func requestOf(command *kong.Context, typed []string) run.Request {
	request := run.Request{Command: command.Selected().Name, Configs: configFiles(command), Given: pipeline.Given{}}
	for _, value := range valuesOf(command) {
		name := value.Tag.Get("field")
		if name == "" || !isGiven(command, value) {
			continue
		}
		reflect.ValueOf(&request).Elem().FieldByName(name).Set(value.Target)
		if _, isSetting := reflect.TypeFor[pipeline.Settings]().FieldByName(name); !isSetting {
			continue
		}
		request.Given[name] = pipeline.ByConfig
		if slices.Contains(typed, value.Name) {
			request.Given[name] = pipeline.ByCaller
		}
	}
	return request
}
