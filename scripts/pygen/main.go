// Command pygen writes the Python package's functions and options into a folder, from the
// commands' own settings. The package's build runs it, so the two cannot drift apart.
package main

import (
	_ "embed"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"wordburst/pipeline/run"
)

//go:embed python.tmpl
var templates string

// A function is the Python face of one command.
type function struct {
	Name, Help string
	Options    []option
	TakesWord  bool
}

func functionOf(name string) function {
	command := run.Commands[slices.IndexFunc(run.Commands, func(c run.Command) bool { return c.Name == name })]
	f := function{Name: name, Help: command.Help}
	for _, field := range command.Fields() {
		switch {
		case field.Name == "Term":
			f.TakesWord = true
		case field.Name == "Inputs", field.Name == "Format", field.Name == "Stats", field.Name == "Outputs" && name == "report": // the package's to give
		default:
			f.Options = append(f.Options, optionOf(field))
		}
	}
	return f
}

// needsText reports whether Spark cannot serve an option of analyze: it reads no files, and fits a summary.
func needsText(o option) bool {
	return slices.Contains([]string{"files", "decode", "text", "shuffle", "kafka"}, o.Stage) || slices.Contains([]string{"by", "parts", "window", "ids"}, o.Name)
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: pygen FOLDER")
	}
	data := struct {
		Functions      []function
		Stages         map[string]string
		Clean, Summary []option
	}{Stages: map[string]string{}, Clean: functionOf("clean").Options, Summary: slices.DeleteFunc(functionOf("analyze").Options, needsText)}
	for name := range strings.FieldsSeq("analyze keywords phrases explain trends compare bursts report") {
		f := functionOf(name)
		data.Functions = append(data.Functions, f)
		for _, o := range f.Options {
			data.Stages[o.Name] = o.Stage
		}
	}
	files := template.Must(template.New("").Parse(templates))
	for _, name := range []string{"commands.py", "settings.py"} {
		var text strings.Builder
		if err := files.ExecuteTemplate(&text, name, data); err != nil {
			log.Fatal(err)
		} else if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(text.String()), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
