package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"wordburst/internal/sink/chart"
	"wordburst/internal/sink/figure"
)

// subjectFlags say which corpora are pictured.
type subjectFlags struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"Files, folders, kafka:// topics, or - for standard input."`
	readFlags
	fitFlags
	Lexicon string `json:"lexicon,omitempty" group:"fit" placeholder:"FILE" help:"A CSV or TSV of word and class, 1 to 4 (default: a model-labelled English lexicon)."`
	Compare bool   `json:"compare,omitempty" group:"input" help:"Take each input as a corpus of its own, and set them side by side."`
}

// checkSubjects finds a wrong flag or output before the work. sources are further files to be read.
func (f *subjectFlags) checkSubjects(outputs []string, sources ...string) error {
	switch {
	case f.Compare && (len(f.Inputs) < 2 || len(f.Inputs) > len(chart.Palette)):
		return usagef("--compare takes from 2 to %d inputs, each a corpus; for more, use the command compare", len(chart.Palette))
	case namesStdinTwice(f.Inputs):
		return errStdinTwice
	}
	if _, err := f.selection(f.rules()); err != nil {
		return err
	}
	return checkPaths(slices.Concat(f.Inputs, sources, []string{f.Words, f.ExcludeWords, f.Lexicon}), outputs...)
}

// eachSubject closes each text before the next is opened, so that they share --memory.
func (f *subjectFlags) eachSubject(ctx context.Context, visit func(figure.Subject, *input) error) error {
	labels, lexiconName, err := readLexicon(f.Lexicon)
	if err != nil {
		return err
	}
	subject := figure.Subject{Name: f.nameOf(f.Inputs), Lexicon: labels, LexiconName: filepath.Base(lexiconName)}
	if !f.Compare {
		return f.visitSubject(ctx, &f.readFlags, f.Inputs, subject, visit)
	}
	var first *input
	for corpus := range slices.Chunk(f.Inputs, 1) {
		notef("%s:", corpus[0])
		subject.Name = f.nameOf(corpus)
		err := f.visitSubject(ctx, new(f.readFlags), corpus, subject, func(s figure.Subject, in *input) error {
			first = cmp.Or(first, in)
			if in.flags.rules() != first.flags.rules() { // a summary sets the flags to its own
				return usagef("%s was counted by other rules for words than %s", corpus[0], f.Inputs[0])
			}
			return visit(s, in)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *subjectFlags) visitSubject(ctx context.Context, flags *readFlags, inputs []string, s figure.Subject, visit func(figure.Subject, *input) error) error {
	return flags.withInput(ctx, inputs, purpose{replays: true}, func(ctx context.Context, in *input) (err error) {
		s.Study, err = f.study(ctx, in, &outputFlags{})
		if err != nil {
			return err
		}
		return visit(s, in)
	})
}

// nameOf names a corpus by the last part of its path, unless that of another input is the same.
func (f *subjectFlags) nameOf(inputs []string) string {
	switch {
	case len(inputs) == 0 || slices.Equal(inputs, []string{"-"}):
		return "standard input"
	case len(inputs) > 1:
		return fmt.Sprintf("%s and %d more", filepath.Base(inputs[0]), len(inputs)-1)
	}
	name := filepath.Base(inputs[0])
	if slices.ContainsFunc(f.Inputs, func(other string) bool { return other != inputs[0] && filepath.Base(other) == name }) {
		return inputs[0]
	}
	return name
}
