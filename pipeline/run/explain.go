package run

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/dustin/go-humanize"

	"wordburst/internal/pipeline/explain"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/study"
	"wordburst/pipeline/track"
	"wordburst/sink/tabular"
	"wordburst/source"
)

func (t *task) explain(ctx context.Context) error {
	t.Word = []string{t.Term}
	if t.Collation == collate.RandomWords {
		return pipeline.Usagef("shuffled words stand in no line: choose another --collation")
	} else if err := t.checkFiles(ctx); err != nil {
		return err
	}
	p := purpose{replays: true, records: slices.ContainsFunc(t.Inputs, isStream)}
	return t.withCorpus(ctx, t.Inputs, p, func(c *corpus) error { return t.explainIn(ctx, c) })
}

// isStream reports whether an input can be read only once.
func isStream(name string) bool {
	info, err := os.Stat(name)
	return name == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

func (t *task) explainIn(ctx context.Context, c *corpus) error {
	if c.Corpus == nil {
		return pipeline.Usagef("explain: %w", study.ErrNoPositions)
	}
	t.omitSums(c)
	words := t.choice().naming(t.Word)
	words.alsoCounted = explain.LeastUses
	s, err := t.study(ctx, c, words)
	if err != nil {
		return err
	} else if len(s.Rows) == 0 {
		return fmt.Errorf("%q is not among the words that were counted", t.Term)
	}
	t.begin(Recounting)
	word := s.Rows[0].Text
	quote := func(ctx context.Context, positions []uint64) ([]track.Line, error) {
		return t.readLines(ctx, c, positions, len(s.Summary.Settings.Rules.Phrase(word)))
	}
	if t.Table == "uses" {
		return t.listUses(ctx, c, s, quote)
	}
	stretches, err := explain.Stretches(ctx, s, quote)
	if err != nil {
		return err
	}
	var head tabular.Page
	if !t.out.PrintsReadably() {
		t.noteAll(findings(&stretches[0]))
	} else if err := head.ShowWords(ctx, s); err != nil {
		return err
	}
	return t.deliverTable(ctx, c, s.Summary, explain.StretchTable(word, stretches, c.HasPosts()), nil, func(page *tabular.Page) {
		*page = head
		drawStretches(page, stretches, s.Summary.Length)
	})
}

// readLines reads the input a second time.
func (t *task) readLines(ctx context.Context, c *corpus, positions []uint64, words int) (lines []track.Line, err error) {
	err = t.withSourceAgain(ctx, c, func(src source.Source) error {
		lines, err = c.Lines(ctx, src, positions, words)
		return err
	})
	return lines, err
}

func (t *task) listUses(ctx context.Context, c *corpus, s *study.Study, quote explain.Quoter) error {
	const lineBytes = 800 // a line is held twice, and then in its columns
	row := s.Rows[0]
	if need := row.Count * lineBytes; need > uint64(c.Options().Memory)/2 {
		return fmt.Errorf("--table uses: the %s need --memory %s; or read less of the input", plural(row.Count, "line"), humanize.IBytes(2*need))
	}
	positions, err := explain.Positions(ctx, s)
	if err != nil {
		return err
	}
	lines, err := quote(ctx, positions)
	if err != nil {
		return err
	}
	return t.deliverTable(ctx, c, s.Summary, explain.UseTable(row.Text, lines, c.HasPosts()), nil, func(page *tabular.Page) {
		drawLines(page, lines[:min(len(lines), 2*pageRows)])
		if len(lines) > 2*pageRows {
			page.ReferToFile(len(lines))
		}
	})
}
