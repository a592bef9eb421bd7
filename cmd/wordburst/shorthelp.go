package main

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// commonFlags are those that --help shows. --help-all shows the rest too.
var commonFlags = map[string]string{
	"analyze":  "output word min-count by diagnostics since until where encoding memory",
	"words":    "output posts encoding",
	"clean":    "output field where quotes code by",
	"keywords": "output top by since until where encoding",
	"phrases":  "output top by since until where encoding",
	"explain":  "output table since until where encoding",
	"classes":  "output table lexicon min-count",
	"compare":  "output table by min-count",
	"trends":   "output by min-count where",
	"simulate": "output beta mean-tau length seed",
	"report":   "output compare excerpts exclude-words min-count encoding",
	"plot":     "output word compare font",
	"run":      "output state memory",
	"publish":  "to partitions rate",
	"watch":    "output state group listen alerts window once memory",
	"bursts":   "output false-alerts excerpts since until where",
}

func printShortHelp(options kong.HelpOptions, command *kong.Context) error {
	node := command.Selected()
	if node == nil || commonFlags[node.Name] == "" || slices.Contains(command.Args, "--help-all") {
		return kong.DefaultHelpPrinter(options, command)
	}
	for _, flag := range node.Flags {
		flag.Group, flag.Hidden = nil, !slices.Contains(strings.Fields(commonFlags[node.Name]), flag.Name)
	}
	return kong.DefaultHelpPrinter(options, command)
}

type helpAllFlag bool

// BeforeReset is kong's hook, which comes before missing arguments are found.
func (helpAllFlag) BeforeReset(command *kong.Context) error {
	err := command.PrintUsage(false)
	if err == nil {
		command.Exit(0)
	}
	return err
}
