package run

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"wordburst/internal/sink/chart"
	"wordburst/internal/sink/figure"
	"wordburst/pipeline"
	"wordburst/pipeline/study"
	"wordburst/sink/output"
	"wordburst/source/input"
)

// checkSubjects finds a wrong flag or output before the work.
func (t *task) checkSubjects() error {
	if t.Compare && (len(t.Inputs) < 2 || len(t.Inputs) > len(chart.Palette)) {
		return pipeline.Usagef("--compare takes from 2 to %d inputs, each a corpus; for more, use the command compare", len(chart.Palette))
	}
	_, err := t.choice().selection(t.Rules())
	return cmp.Or(input.CheckNames(t.Inputs), err, output.CheckPaths(slices.Concat(t.Inputs, []string{t.Font, t.Words, t.ExcludeWords, t.Lexicon, t.Lemmas}), t.Outputs...))
}

// eachSubject studies the inputs as one corpus or, under --compare, each as its own.
func (t *task) eachSubject(ctx context.Context, words choice, visit func(figure.Subject, *corpus) error) error {
	labels, lexiconName, err := readLexicon(t.Lexicon)
	if err != nil {
		return err
	}
	subject := func(s *study.Study, inputs ...string) figure.Subject {
		return figure.Subject{Study: s, Name: t.nameOf(inputs), Lexicon: labels, LexiconName: filepath.Base(lexiconName)}
	}
	if t.Compare {
		return t.withEach(ctx, words, func(name string, c *corpus, s *study.Study) error { return visit(subject(s, name), c) })
	}
	return t.withCorpus(ctx, t.Inputs, purpose{replays: true}, func(c *corpus) error {
		s, err := t.study(ctx, c, words)
		if err != nil {
			return err
		}
		return visit(subject(s, t.Inputs...), c)
	})
}

// nameOf names a corpus by the last part of its path, unless that of another input is the same.
func (t *task) nameOf(inputs []string) string {
	switch {
	case len(inputs) == 0 || slices.Equal(inputs, []string{"-"}):
		return "standard input"
	case len(inputs) > 1:
		return fmt.Sprintf("%s and %d more", filepath.Base(inputs[0]), len(inputs)-1)
	}
	name := filepath.Base(inputs[0])
	if slices.ContainsFunc(t.Inputs, func(other string) bool { return other != inputs[0] && filepath.Base(other) == name }) {
		return inputs[0]
	}
	return name
}
