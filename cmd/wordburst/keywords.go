package main

import (
	"context"
	"errors"

	"wordburst/internal/pipeline/keyword"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

type keywordsCommand struct {
	Inputs []string `json:"inputs" arg:"" optional:"" name:"input" help:"Files, folders, kafka:// topics, or - for standard input."`
	readFlags
	fitFlags
	Top uint32 `json:"top,omitempty" group:"output" placeholder:"N" help:"Give only the best N (default: all, or 30 on a terminal)."`
	outputFlags
}

func (*keywordsCommand) Help() string {
	return `A keyword is burstier than other words of its frequency, by more than its margin of error. One that few authors wrote counts for less. No stop list or reference corpus is needed.

Examples:

	wordburst keywords book.txt
	wordburst keywords archive/ --min-count 1000 --top 100 -o keywords.csv`
}

func (c *keywordsCommand) Run(ctx context.Context) error {
	if err := c.checkFiles(&c.readFlags, &c.outputFlags, c.Inputs...); err != nil {
		return err
	}
	return c.withInput(ctx, c.Inputs, purpose{replays: true}, c.rank)
}

func (c *keywordsCommand) rank(ctx context.Context, in *input) error {
	s, selection, err := c.studyPeers(ctx, in)
	if err != nil {
		return err
	}
	words, err := keyword.Rank(ctx, s, selection)
	if err != nil {
		return err
	}
	noteKeywords(s, len(words))
	t, shown := keyword.Table(s, words), pageRows
	if c.Top > 0 {
		t, shown = t.Head(int(c.Top)), int(c.Top)
	}
	result, stats := in.findings(c, s.Summary, t, table.Table{table.Count("rows", len(s.Rows)), table.Count("keywords", len(words))})
	return c.deliver(ctx, result, stats, func(page *tabular.Page) {
		page.ShowHead("Keywords (score: how far β is surely below that of words as frequent)", t, shown)
	})
}

// studyPeers fits all frequent words: the word lists choose keywords, not what they are set against.
func (c *keywordsCommand) studyPeers(ctx context.Context, in *input) (*study.Study, fit.Selection, error) {
	peers := c.fitFlags
	peers.Words, peers.ExcludeWords = "", ""
	s, err := peers.study(ctx, in, &c.outputFlags)
	if err != nil {
		return nil, fit.Selection{}, err
	}
	selection, err := c.selection(s.Summary.Settings.Rules)
	return s, selection, err
}

func noteKeywords(s *study.Study, found int) {
	if why := s.Lacks("beta_hi"); why != nil {
		notef("The margins of error assume independent gaps: %v.", why)
	}
	if why := s.Lacks("authors"); why != nil && !errors.Is(why, study.ErrNoPosts) {
		notef("Left out authors and top_author_share, so no flood is discounted: %v.", why)
	}
	notef("%s among %s.", plural(found, "keyword"), plural(len(s.Rows), "frequent word"))
	if found == 0 && len(s.Rows) > 0 {
		notef("No word is surely burstier than others of its frequency. Give more text, or a lower --min-count.")
	}
}
